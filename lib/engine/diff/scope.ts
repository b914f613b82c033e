import type { DiffGap } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { installedIn } from '../../model/operators';
import type { OperatorChecks } from '../operator';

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
      `Both show ${title} ${installed}: no upgrade lies between them.`,
    current.type === 'demo' && 'Demo data: this cluster is invented.',
    current.type === 'manifests' && 'Manifests have no uid, health or reconciling release to compare.',
    current.namespaces && `Only these namespaces were read: ${current.namespaces.join(', ')}.`,
  ].filter((notice) => typeof notice === 'string');
}
