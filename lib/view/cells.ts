import { cellReaders } from '../engine/inventory/build';
import { UNKNOWN, type Cell, type Column } from '../model/columns';
import { teamOf, type Membership } from '../model/team';
import { memoize, remember } from '../model/util/collections';
import type { CheckedTree } from './checked-tree';
import type { ResourceNode } from './node';
import type { Subtree, Tree } from './tree';

/** The same for all resources of one cache key. */
const BY_CACHE_KEY: Column[] = [
  'environment',
  'service',
  'kind',
  'apiVersion',
  'newestApiVersion',
  'stability',
  'removedIn',
  'health',
];

/** They follow from a resource and its owners, so they outlive a change elsewhere, and a change of target. */
const BY_SUBTREE: Column[] = ['namespace', 'region', 'subscription', 'resourceGroup'];

type Values = (string | null)[];

const readersOf = remember(cellReaders);

const keptOf = remember<Subtree, Partial<Record<Column, Values>>>(() => ({}));

export function cellOf(node: ResourceNode, column: Column, { contextOf }: CheckedTree): Cell {
  return readersOf(contextOf(node))[column](node.resource);
}

function readColumn(checked: CheckedTree, column: Column): Values {
  const { nodes, alike, subtrees } = checked.tree;
  const values: Values = new Array<null>(nodes.length).fill(null);
  if (BY_CACHE_KEY.includes(column)) {
    for (const members of alike) {
      // The key does not say whether a resource is inside another, which decides between none and unknown.
      const { value } = cellOf(members[0], column, checked);
      const isShared = value !== null && value !== UNKNOWN;
      for (const node of members)
        values[node.index] =
          isShared || node.resource.host === members[0].resource.host
            ? value
            : cellOf(node, column, checked).value;
    }
    return values;
  }
  const read = (subtree: Subtree): Values =>
    subtree.map((node) => node.resource && cellOf(node, column, checked).value);
  const isKept = BY_SUBTREE.includes(column);
  for (const subtree of subtrees) {
    let { index } = subtree[0];
    for (const value of isKept ? (keptOf(subtree)[column] ??= read(subtree)) : read(subtree))
      values[index++] = value;
  }
  return values;
}

const columnsOf = remember((checked: CheckedTree) =>
  memoize((column: Column) => readColumn(checked, column)),
);

/** One column of the inventory, by a node's index. */
export function valuesAt(checked: CheckedTree, column: Column): Values {
  return columnsOf(checked)(column);
}

export function teamLabelOf({ sources }: Tree): string | undefined {
  return sources.find(({ inventory }) => inventory.teams)?.inventory.teams?.label;
}

const membershipsOf = remember(({ nodes, alike }: Tree) => {
  const memberships = new Array<Membership | undefined>(nodes.length).fill(undefined);
  for (const members of alike) {
    // Within a cache key only the namespace differs, and neighbours mostly share that.
    let last: { namespace: string | null; membership: Membership } | undefined;
    for (const { index, namespace, resource, source } of members) {
      if (last?.namespace !== namespace) last = { namespace, membership: teamOf(resource, source.inventory) };
      memberships[index] = last.membership;
    }
  }
  return memberships;
});

/** By a node's index; none for a placeholder. */
export function teamsAt({ tree }: CheckedTree): (Membership | undefined)[] {
  return membershipsOf(tree);
}
