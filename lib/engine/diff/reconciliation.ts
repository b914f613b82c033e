import { isAfter, parseRelease } from '../../model/release';
import { installedIn } from '../../model/installation';
import type { Inventory, Resource } from '../../model/inventory';
import { isCapzHost } from '../../operators/aso/cluster/capz-hosts';
import { SINCE } from '../../operators/aso/milestones';
import { toDiffResource, type ResourcePair } from './pair-resources';
import type { Change, DiffGap, SourceDiff } from '../../model/diff';

/** The label came with the migration that reads it. */
const LABELLED_SINCE = SINCE.automaticMigration;

type Reconciliation = Pick<SourceDiff, 'reconciled' | 'changes' | 'gaps' | 'notices'>;

const NOTHING: Reconciliation = { reconciled: null, changes: [], gaps: [], notices: [] };

function isOperated(resource: Resource): boolean {
  return resource.origin === 'cluster' && !resource.facts && !isCapzHost(resource);
}

function isReconciledBy({ lifecycle }: Resource, release: string): boolean {
  return parseRelease(lifecycle.lastReconciled ?? '') === release;
}

function untold(before: string | null, release: string | null): Reconciliation {
  const cause = release
    ? `ASO labels objects with its release only from ${LABELLED_SINCE}`
    : 'its name is not known';
  const message = `Whether ${release ?? 'the installed release'} has reconciled every object cannot be told: ${cause}.`;
  // With no upgrade between the two, there is no new release to ask about.
  if (release !== null && release === before) return { ...NOTHING, notices: [message] };
  const gap: DiffGap = { side: 'new', reason: 'reconciled-unknown', subject: 'every object', message };
  return { ...NOTHING, gaps: [gap] };
}

/** An object that no operator had taken up before is not the upgrade's fault. */
function hasFallenBehind(old: Resource | null, before: string | null, release: string): boolean {
  if (!old || old.lifecycle.isTerminating) return false;
  if (before === release) return isReconciledBy(old, release);
  return old.lifecycle.isClaimed || old.lifecycle.lastReconciled !== null || old.health?.state === 'ready';
}

export function reconciliationOf(old: Inventory, current: Inventory, pairs: ResourcePair[]): Reconciliation {
  const objects = current.resources.filter(isOperated);
  if (objects.length === 0) return NOTHING;
  const [before, release] = [installedIn(old), installedIn(current)];
  if (release === null || isAfter(LABELLED_SINCE, release)) return untold(before, release);

  const changes = pairs
    .filter((pair) => pair.current && isOperated(pair.current) && !isReconciledBy(pair.current, release))
    .map((pair): Change => ({
      change: 'not-reconciled',
      isRegression: hasFallenBehind(pair.old, before, release),
      old: pair.old?.lifecycle.lastReconciled ?? null,
      new: pair.latest.lifecycle.lastReconciled,
      resource: toDiffResource(pair.latest),
    }));
  const count = objects.filter((object) => isReconciledBy(object, release)).length;
  return { ...NOTHING, reconciled: { release, count, total: objects.length }, changes };
}
