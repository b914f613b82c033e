import { FEW, inOrderOf, type Difference } from './difference';
import type { Resource } from './resource';
import { resort, type Compare } from './util/resort';

/** Finds resources by a key, in the order of their list. It is built when first asked, and must not be changed. */
export interface ResourceIndex<Key> {
  /** Those that have any of the keys. */
  find: (resources: Resource[], ...keys: Key[]) => Resource[];
  /** For each key that more than one has. */
  several: (resources: Resource[]) => Resource[][];
}

type KeysOf = (resource: Resource) => unknown[];

/** Most keys have one resource, for which a list would double the size. */
interface Table {
  one: Map<unknown, Resource>;
  several: Map<unknown, Resource[]>;
}

const tables = new WeakMap<Resource[], Map<KeysOf, Table>>();

function read({ one, several }: Table, key: unknown): Resource[] {
  const only = one.get(key);
  return only ? [only] : (several.get(key) ?? []);
}

function write({ one, several }: Table, key: unknown, members: Resource[]): void {
  const [first, second] = members;
  if (first && !second) one.set(key, first);
  else one.delete(key);
  if (second) several.set(key, members);
  else several.delete(key);
}

function tableOf(resources: Resource[], keysOf: KeysOf): Table {
  const own = tables.get(resources) ?? new Map<KeysOf, Table>();
  const known = own.get(keysOf);
  if (known) return known;
  const table: Table = { one: new Map(), several: new Map() };
  for (const resource of resources)
    for (const key of keysOf(resource)) {
      const members = read(table, key);
      if (members.at(-1) !== resource && members.push(resource) <= 2) write(table, key, members);
    }
  tables.set(resources, own.set(keysOf, table));
  return table;
}

/** `keysOf` must depend on the resource alone. */
export function defineIndex<Key>(keysOf: (resource: Resource) => Key[]): ResourceIndex<Key> {
  return {
    find(resources, ...keys) {
      const table = tableOf(resources, keysOf);
      const lists = keys.map((key) => read(table, key)).filter(({ length }) => length > 0);
      return lists.length > 1 ? inOrderOf(resources, lists.flat()) : (lists[0] ?? []);
    },
    several: (resources) => [...tableOf(resources, keysOf).several.values()],
  };
}

/**
 * Moves the indexes of a list on to its next state, in which the resources that stay have kept their order.
 * No answer depends on this: it only saves building them again.
 */
export function handOverIndexes(before: Resource[], after: Resource[], { gone, come }: Difference): void {
  const own = tables.get(before);
  if (!own || before === after || gone.length + come.length > FEW) return;
  tables.delete(before);
  const inList: Compare<Resource> = (left, right) => after.indexOf(left) - after.indexOf(right);
  for (const [keysOf, table] of own) {
    for (const resource of gone)
      for (const key of keysOf(resource))
        write(
          table,
          key,
          read(table, key).filter((member) => member !== resource),
        );
    for (const resource of come)
      for (const key of new Set(keysOf(resource)))
        write(table, key, resort([...read(table, key)], [], [resource], inList));
  }
  tables.set(after, new Map([...own, ...(tables.get(after) ?? [])]));
}
