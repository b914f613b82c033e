import type { Change, DiffGap, ResourcePair } from '../../model/diff';
import { displayName } from '../../model/names';
import type { Resource } from '../../model/resource';
import { toDiffResource } from './pair-resources';

type Difference = Omit<Change, 'resource'>;

function regression(change: Change['change'], old: string | null, current: string | null): Difference {
  return { change, isRegression: true, old, new: current };
}

function identityDifferences({ lifecycle: old }: Resource, { lifecycle: current }: Resource): Difference[] {
  if (old.uid && current.uid && old.uid !== current.uid)
    return [regression('recreated', old.uid, current.uid)];
  return current.isTerminating && !old.isTerminating ? [regression('terminating', null, null)] : [];
}

/** Azure ignores case in an ID, and answers in any. */
function armIdDifferences({ armId: old }: Resource, { armId: current }: Resource): Difference[] {
  if (old === null || old.toLowerCase() === current?.toLowerCase()) return [];
  return [regression(current === null ? 'arm-id-lost' : 'arm-id-changed', old, current)];
}

function healthDifferences({ health: old }: Resource, { health: current }: Resource): Difference[] {
  if (old?.state !== 'ready' || !current || current.state === 'ready') return [];
  // Every object passes through `progressing` as it is reconciled, so that counts as not checked, and not yet as a fault.
  const { state, reason } = current;
  const now = reason ? `${state} (${reason})` : state;
  return [{ change: 'unready', isRegression: state !== 'progressing', old: old.state, new: now }];
}

function differencesOf({ old, current, latest: { armId, lifecycle } }: ResourcePair): Difference[] {
  if (!old) return [{ change: 'added', isRegression: false, old: null, new: armId }];
  if (!current) return [{ change: 'missing', isRegression: !lifecycle.isTerminating, old: armId, new: null }];
  return [identityDifferences, armIdDifferences, healthDifferences].flatMap((compare) =>
    compare(old, current),
  );
}

export function objectChanges(pairs: ResourcePair[]): Change[] {
  return pairs.flatMap((pair) =>
    differencesOf(pair).map((difference) => ({ ...difference, resource: toDiffResource(pair.latest) })),
  );
}

export function stillReconcilingGaps(changes: Change[]): DiffGap[] {
  return changes
    .filter(({ change, isRegression }) => change === 'unready' && !isRegression)
    .map(({ resource }) => ({
      side: 'new',
      reason: 'still-reconciling',
      subject: displayName(resource),
      message: 'It was ready, and is being reconciled. Take the snapshot again once that has ended.',
    }));
}
