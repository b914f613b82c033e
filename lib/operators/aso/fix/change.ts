import { groupBy } from '../../../model/util/collections';
import { couldSelect } from '../../../sources/files/selectors';
import type { Operation } from './operations';
import { nameIn, type Subject } from './subject';
import type { Place, TextFile } from './text-file';

export const ODD_LAYOUT =
  'It is shared through an anchor, stands in a quoted string, or is laid out so that an edit would change more than is meant. Edit it by hand.';

/** Edits that are made together or not at all. */
export interface Change {
  /** All that may differ afterwards. */
  operations: Map<Subject, Operation[]>;
  places: Place[];
}

export interface Plan<Own extends Change = Change> {
  changes: Own[];
  held: { subject: Subject; obstacle: string }[];
  write(changes: Own[]): Map<TextFile, string>;
}

/** The groups of items that share a key, directly or through others. */
export function connect<Item>(items: Item[], keysOf: (item: Item) => string[]): [Item, ...Item[]][] {
  const parents = new Map<string, string>();
  function topOf(key: string): string {
    let top = key;
    for (let parent = parents.get(top); parent !== undefined; parent = parents.get(top)) top = parent;
    if (top !== key) parents.set(key, top);
    return top;
  }
  for (const item of items) {
    const [first = '', ...rest] = new Set(keysOf(item).map(topOf));
    for (const top of rest) parents.set(top, first);
  }
  return [...groupBy(items, (item) => keysOf(item).map(topOf)[0] ?? item).values()];
}

/** Those that a patch or a selector names. A name may have got a prefix or a suffix, before the patch or after. */
export function namedBy<Own extends { subject: Subject }>(name: string | null, items: Own[]): Own[] {
  return items.filter(({ subject }) => {
    const own = nameIn(subject.found.value);
    return name === null || couldSelect(name, own) || own.includes(name) || name.includes(own);
  });
}

/** The same, but all of them where none has the name: beside a `target`, a patch's own is of no account. */
export function patchedBy<Own extends { subject: Subject }>(name: string, items: Own[]): Own[] {
  const named = namedBy(name, items);
  return named.length > 0 ? named : items;
}
