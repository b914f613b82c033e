/** Up to this many changes, it is quicker to shift a long list for each than to sort it again. */
const MAX_SPLICES = 1000;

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

/** Takes items out of a sorted list and puts others in. The list given is spent. Only an item that goes may compare equal to another. */
export function resort<Item>(sorted: Item[], gone: Item[], come: Item[], compare: Compare<Item>): Item[] {
  const left = new Set(gone);
  if (sorted.length === 0 || gone.length + come.length > MAX_SPLICES) {
    return sorted
      .filter((item) => !left.has(item))
      .concat(come)
      .sort(compare);
  }
  for (const item of come) {
    const at = placeOf(sorted, item, compare);
    // Most take the place of one that goes, so that nothing is shifted.
    sorted.splice(at, Number(left.delete(sorted[at] as Item)), item);
  }
  for (const item of left) sorted.splice(sorted.indexOf(item, placeOf(sorted, item, compare)), 1);
  return sorted;
}
