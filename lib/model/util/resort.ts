/** Up to this many changes, it is quicker to shift a long list for each than to sort it again. */
const MAX_SPLICES = 2000;

export type Compare<Item> = (left: Item, right: Item) => number;

function placeOf<Item>(sorted: Item[], item: Item, compare: Compare<Item>): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compare(sorted[middle] as Item, item) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Takes items out of a sorted list and puts others in. The list given is spent. No two items in it may compare equal. */
export function resort<Item>(sorted: Item[], gone: Item[], come: Item[], compare: Compare<Item>): Item[] {
  if (sorted.length === 0 || gone.length + come.length > MAX_SPLICES) {
    const left = new Set(gone);
    return sorted
      .filter((item) => !left.has(item))
      .concat(come)
      .sort(compare);
  }
  for (const item of gone) sorted.splice(placeOf(sorted, item, compare), 1);
  for (const item of come) sorted.splice(placeOf(sorted, item, compare), 0, item);
  return sorted;
}
