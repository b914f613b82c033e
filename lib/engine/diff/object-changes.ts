import { partition } from 'es-toolkit/array';
import type { Change, DiffGap, ResourceChange, ResourcePair, SourceDiff, Uncompared } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { displayName } from '../../model/names';
import type { Resource } from '../../model/resource';
import type { Checkers } from '../operator';
import { toDiffResource } from './pair-resources';
import { resourceChanges } from './resource-changes';

function regression(change: Change['change'], old: string | null, current: string | null): ResourceChange {
  return { change, isRegression: true, old, new: current };
}

function identityDifferences(
  { lifecycle: old }: Resource,
  { lifecycle: current }: Resource,
): ResourceChange[] {
  if (old.uid && current.uid && old.uid !== current.uid)
    return [regression('recreated', old.uid, current.uid)];
  return current.isTerminating && !old.isTerminating ? [regression('terminating', null, null)] : [];
}

/** Azure ignores case in an ID, and answers in any. */
function armIdDifferences({ armId: old }: Resource, { armId: current }: Resource): ResourceChange[] {
  if (old === null || old.toLowerCase() === current?.toLowerCase()) return [];
  return [regression(current === null ? 'arm-id-lost' : 'arm-id-changed', old, current)];
}

function healthDifferences({ health: old }: Resource, { health: current }: Resource): ResourceChange[] {
  if (old?.state !== 'ready' || !current || current.state === 'ready') return [];
  // Every object passes through `progressing` as it is reconciled, so that counts as not checked, and not yet as a fault.
  const { state, reason } = current;
  const now = reason ? `${state} (${reason})` : state;
  return [{ change: 'unready', isRegression: state !== 'progressing', old: old.state, new: now }];
}

function differencesOf({ old, current, latest: { armId, lifecycle } }: ResourcePair): ResourceChange[] {
  if (!old) return [{ change: 'added', isRegression: false, old: null, new: armId }];
  if (!current) return [{ change: 'missing', isRegression: !lifecycle.isTerminating, old: armId, new: null }];
  return [identityDifferences, armIdDifferences, healthDifferences].flatMap((compare) =>
    compare(old, current),
  );
}

function stillReconcilingGaps(changes: Change[]): DiffGap[] {
  return changes
    .filter(({ change, isRegression }) => change === 'unready' && !isRegression)
    .map(({ resource }) => ({
      side: 'new',
      reason: 'still-reconciling',
      subject: displayName(resource),
      message: 'It was ready, and is being reconciled. Take the snapshot again once that has ended.',
    }));
}

function protectionGap({ resource }: Uncompared): DiffGap {
  const message =
    'In OLD, its namespace or the operator kept it from being deleted in Azure, and NEW does not show that setting. Grant get on namespaces and list on deployments, or set reconcile-policy on the object.';
  return { side: 'new', reason: 'protection-unread', subject: displayName(resource), message };
}

export function objectChanges(
  pairs: ResourcePair[],
  [oldInventory, inventory]: [Inventory, Inventory],
  operators: Checkers,
): Pick<SourceDiff, 'changes' | 'gaps' | 'uncompared'> {
  const changes: Change[] = [];
  const uncompared: Uncompared[] = [];
  for (const pair of pairs) {
    const [{ old, current }, resource] = [pair, toDiffResource(pair.latest)];
    const written =
      old &&
      current &&
      resourceChanges(
        { resource: old, inventory: oldInventory },
        { resource: current, inventory },
        operators,
      );
    for (const change of [...differencesOf(pair), ...(written?.changes ?? [])])
      changes.push({ ...change, resource });
    for (const entry of written?.uncompared ?? []) uncompared.push({ ...entry, resource });
  }
  const [unread, rest] = partition(uncompared, ({ reason }) => reason === 'protection-unread');
  return {
    changes,
    gaps: [...unread.map(protectionGap), ...stillReconcilingGaps(changes)],
    uncompared: rest,
  };
}
