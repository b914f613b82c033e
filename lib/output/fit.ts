import { sortBy } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';

export interface Sized {
  size: number;
}

/**
 * Chooses what fits in `room`: whole items, the earlier of a list first. The lists get equal shares, and what
 * a short one does not need goes to the longer ones.
 */
export function fit(lists: Sized[][], room: number): Set<Sized> {
  const kept = new Set<Sized>();
  const shortestFirst = sortBy(lists, [(items) => sumBy(items, ({ size }) => size)]);
  let used = 0;
  shortestFirst.forEach((items, index) => {
    const limit = used + (room - used) / (lists.length - index);
    for (const item of items) {
      if (used + item.size > limit) continue;
      used += item.size;
      kept.add(item);
    }
  });
  return kept;
}
