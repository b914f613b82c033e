import type { Inventory } from '../model/inventory';
import type { Verdict } from '../model/report';
import type { Visibility } from './types';

/** `none` only where that is the cluster's answer, and not where it could not be asked. */
export function visibilityOf(inventories: Inventory[]): Visibility {
  if (!inventories.some(({ gaps }) => gaps.some(({ reason }) => reason === 'restricted'))) return 'all';
  const isBlind = inventories.every(
    ({ resources, gaps }) =>
      resources.length === 0 && gaps.every(({ fullyVisible }) => fullyVisible) && gaps.length > 0,
  );
  return isBlind ? 'none' : 'some';
}

/** What the verdict means to a viewer who sees a part. Null where it means the usual. */
export function describeVisible(visibility: Visibility, verdict: Verdict, resources: number): string | null {
  if (visibility === 'none') return 'No resource is visible to you, so this says nothing about the upgrade.';
  if (visibility === 'all' || resources === 0) return null;
  return verdict === 'blocked'
    ? 'These count only what you may list. The rest of the installation is not visible to you.'
    : 'No blocker was found in what you may list. The rest of the installation is not visible to you.';
}
