import { sortBy } from 'es-toolkit/array';
import type { Resource } from './resource';

/** Up to this many, it is quicker to seek each in a long list than to pass over the list once. */
export const FEW = 1000;

export interface Difference {
  gone: Resource[];
  come: Resource[];
}

/** By identity, so a changed resource is in both. It is quick where the two lists begin and end alike. */
export function differenceOf(before: Resource[], after: Resource[]): Difference {
  let [head, endBefore, endAfter] = [0, before.length, after.length];
  // Unlike `===`, this does not fetch either object from memory.
  while (head < endBefore && Object.is(before[head], after[head])) head += 1;
  while (head < endBefore && head < endAfter && Object.is(before[endBefore - 1], after[endAfter - 1])) {
    endBefore -= 1;
    endAfter -= 1;
  }

  const gone = new Set(before.slice(head, endBefore));
  const come = after.slice(head, endAfter).filter((resource) => !gone.delete(resource));
  return { gone: [...gone], come };
}

/** Those of `all` that are wanted, in its order. */
export function inOrderOf(all: Resource[], wanted: Iterable<Resource>): Resource[] {
  const distinct = new Set(wanted);
  if (distinct.size > FEW) return all.filter((resource) => distinct.has(resource));
  const places = Array.from(distinct, (resource) => ({ resource, at: all.indexOf(resource) }));
  return sortBy(places, ['at']).flatMap(({ resource, at }) => (at < 0 ? [] : resource));
}
