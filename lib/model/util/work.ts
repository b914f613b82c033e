import { groupBy } from './collections';

/** A long computation, which yields wherever it may pause. The command runs it at once, and the server in slices. */
export type Work<Result> = Generator<void, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** `flatMap`, with a pause after each item. */
export function* gather<Item, Result>(
  items: Iterable<Item>,
  resultsOf: (item: Item) => Result[],
): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    for (const result of resultsOf(item)) results.push(result);
    yield;
  }
  return results;
}

/** `groupBy`, with a pause after each item. */
export function* gatherBy<Item, Key>(
  items: Item[],
  keyOf: (item: Item) => Key,
): Work<Map<Key, [Item, ...Item[]]>> {
  const keys = (yield* gather(items, (item) => [keyOf(item)])).values();
  return groupBy(items, () => keys.next().value as Key);
}

/** `map`, where each item is work of its own. */
export function* inTurn<Item, Result>(
  items: Item[],
  workOn: (item: Item, index: number) => Work<Result>,
): Work<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) results.push(yield* workOn(item, index));
  return results;
}
