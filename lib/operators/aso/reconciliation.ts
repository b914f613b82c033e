import { toDiffResource } from '../../engine/diff/pair-resources';
import {
  NOT_RECONCILED,
  type Change,
  type DiffGap,
  type Reconciliation,
  type ResourcePair,
} from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { installedIn } from '../../model/operators';
import { isAfter, parseRelease } from '../../model/release';
import type { Resource } from '../../model/resource';
import { isCapzHost } from './conventions';
import { asoDetailsOf } from './details';
import { OPERATOR_NAME } from './keys';
import { SINCE } from './milestones';

/** The label came with the migration that reads it. */
const LABELLED_SINCE = SINCE.automaticMigration;

function isOperated(resource: Resource): boolean {
  return resource.origin === 'cluster' && resource.operator === OPERATOR_NAME && !isCapzHost(resource);
}

function isReconciledBy(resource: Resource, release: string): boolean {
  return parseRelease(asoDetailsOf(resource).lastReconciled ?? '') === release;
}

function untold(before: string | null, release: string | null): Reconciliation {
  const cause = release
    ? `ASO labels objects with its release only from ${LABELLED_SINCE}`
    : 'its name is not known';
  const message = `Whether ${release ?? 'the installed release'} has reconciled every object cannot be told: ${cause}.`;
  // With no upgrade between the two, there is no new release to ask about.
  if (release !== null && release === before) return { ...NOT_RECONCILED, notices: [message] };
  const gap: DiffGap = { side: 'new', reason: 'reconciled-unknown', subject: 'every object', message };
  return { ...NOT_RECONCILED, gaps: [gap] };
}

/** An object that no operator had taken up before is not the upgrade's fault. */
function hasFallenBehind(old: Resource | null, before: string | null, release: string): boolean {
  if (!old || old.lifecycle.isTerminating) return false;
  if (before === release) return isReconciledBy(old, release);
  const { isClaimed, lastReconciled } = asoDetailsOf(old);
  return isClaimed || lastReconciled !== null || old.health?.state === 'ready';
}

export function reconciliationOf(old: Inventory, current: Inventory, pairs: ResourcePair[]): Reconciliation {
  const objects = current.resources.filter(isOperated);
  if (objects.length === 0) return NOT_RECONCILED;
  const [before, release] = [installedIn(old, OPERATOR_NAME), installedIn(current, OPERATOR_NAME)];
  if (release === null || isAfter(LABELLED_SINCE, release)) return untold(before, release);

  const changes = pairs
    .filter((pair) => pair.current && isOperated(pair.current) && !isReconciledBy(pair.current, release))
    .map((pair): Change => ({
      change: 'not-reconciled',
      isRegression: hasFallenBehind(pair.old, before, release),
      old: pair.old && asoDetailsOf(pair.old).lastReconciled,
      new: asoDetailsOf(pair.latest).lastReconciled,
      resource: toDiffResource(pair.latest),
    }));
  const count = objects.filter((object) => isReconciledBy(object, release)).length;
  return { ...NOT_RECONCILED, reconciled: { release, count, total: objects.length }, changes };
}
