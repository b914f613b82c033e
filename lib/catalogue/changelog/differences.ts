import type { Difference, LimitValue, Scalar } from './types';

/** In a path, and as a property's name: every value of a map. */
export const EACH_VALUE = '*';

export function valueDifferences(before: readonly Scalar[], after: readonly Scalar[]): Difference[] {
  const added = after.filter((value) => !before.includes(value));
  const removed = before.filter((value) => !after.includes(value));
  return added.length + removed.length > 0 ? [{ change: 'values', added, removed }] : [];
}

export function limitDifferences<Name extends string>(
  names: readonly Name[],
  before: Partial<Record<Name, LimitValue>>,
  after: Partial<Record<Name, LimitValue>>,
): Difference[] {
  return names
    .filter((limit) => JSON.stringify(before[limit]) !== JSON.stringify(after[limit]))
    .map((limit) => ({ change: 'limit', limit, from: before[limit] ?? null, to: after[limit] ?? null }));
}

export function requirementDifferences(wasRequired: boolean, isRequired: boolean): Difference[] {
  return wasRequired === isRequired ? [] : [{ change: isRequired ? 'required' : 'optional' }];
}
