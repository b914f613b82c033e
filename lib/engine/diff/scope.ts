import type { DiffGap } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { installedIn } from '../../model/operators';
import { isAfter, minorOf } from '../../model/release';
import type { OperatorChecks } from '../operator';
import { describeNamespacesRead } from '../report/scope-notices';
import { lacksBuildsOf } from './pair-resources';

/** What one side read and the other did not. */
export function namespaceGaps(side: DiffGap['side'], { namespaces }: Inventory, other: Inventory): DiffGap[] {
  if (namespaces === null) return [];
  const subjects = other.namespaces
    ? other.namespaces.filter((name) => !namespaces.includes(name)).map((name) => `namespace ${name}`)
    : [`every namespace but ${namespaces.join(', ')}`];
  const message =
    'Only the other snapshot read it, so its objects were not compared. Take both with the same -n.';
  return subjects.map((subject) => ({ side, reason: 'namespace-unread', subject, message }));
}

export function unbuiltGaps(side: DiffGap['side'], own: Inventory, other: Inventory): DiffGap[] {
  if (!lacksBuildsOf(own, other)) return [];
  const message =
    'An earlier aso-ready took this snapshot, without building Kustomize overlays or Helm charts. Take it again at that revision, or use check --base.';
  return [{ side, reason: 'not-built', subject: 'what Kustomize and Helm build', message }];
}

/** A later patch of the target will do. Manifests need not say which release they are for. */
export function targetGaps(
  current: Inventory,
  target: string | undefined,
  { name, title }: OperatorChecks,
): DiffGap[] {
  const installed = installedIn(current, name);
  if (target === undefined || (installed === null && current.type === 'manifests')) return [];
  if (installed !== null && minorOf(installed) === minorOf(target) && !isAfter(target, installed)) return [];
  const state = installed === null ? `does not show which ${title} it runs` : `runs ${title} ${installed}`;
  const message = `NEW ${state}. Take it again once the upgrade is done, or leave out --target.`;
  return [{ side: 'new', reason: 'target-not-running', subject: target, message }];
}

export function noticesOf(old: Inventory, current: Inventory, { name, title }: OperatorChecks): string[] {
  const [oldServer, newServer] = [old.reader?.server, current.reader?.server];
  const installed = installedIn(current, name);
  return [
    Date.parse(old.readAt) > Date.parse(current.readAt) &&
      'OLD is newer than NEW. Are the two files the wrong way round?',
    oldServer &&
      newServer &&
      oldServer !== newServer &&
      `OLD was read at ${oldServer} and NEW at ${newServer}. Is it the same cluster?`,
    installed !== null &&
      installed === installedIn(old, name) &&
      `Both show ${title} ${installed}: there was no upgrade between them.`,
    current.type === 'demo' && 'Demo data: this cluster is invented.',
    current.type === 'manifests' && 'Manifests have no uid, health or reconciling release to compare.',
    current.namespaces && describeNamespacesRead(current.namespaces),
  ].filter((notice) => typeof notice === 'string');
}
