import { cellReaders } from '../engine/inventory/build';
import type { Cell, Column } from '../model/columns';
import { teamOf, type Membership } from '../model/team';
import { groupBy, memoize, remember } from '../model/util/collections';
import type { CheckedTree } from './checked-tree';
import type { Nodes, ResourceNode, Subtree } from './node';
import type { Tree } from './tree';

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
export const BY_SUBTREE: Column[] = ['namespace', 'region', 'subscription', 'resourceGroup'];

type Value = string | null;

const readersOf = remember(cellReaders);

export function cellOf(node: ResourceNode, column: Column, { contextOf }: CheckedTree): Cell {
  return readersOf(contextOf(node))[column](node.resource);
}

const lasting = memoize<Column, WeakMap<Subtree, Value[]>>(() => new WeakMap());

function readerOf(checked: CheckedTree, column: Column): (node: ResourceNode) => Value {
  const read = (node: ResourceNode): Value => cellOf(node, column, checked).value;
  if (BY_CACHE_KEY.includes(column)) {
    const valueOf = memoize((cacheKey: string) => read((checked.tree.byCacheKey.get(cacheKey) as Nodes)[0]));
    return ({ cacheKey }) => valueOf(cacheKey);
  }
  const kept = BY_SUBTREE.includes(column) ? lasting(column) : new WeakMap<Subtree, Value[]>();
  function readAll(subtree: Subtree): Value[] {
    // One copy of each.
    const shared = memoize((value: Value) => value);
    const values = subtree.nodes.map((node) => node.resource && shared(read(node)));
    kept.set(subtree, values);
    return values;
  }
  return ({ subtree, index }) => (kept.get(subtree) ?? readAll(subtree))[index] ?? null;
}

const readersIn = remember((checked: CheckedTree) => memoize((column: Column) => readerOf(checked, column)));

/** Reads one column of the inventory. */
export function columnOf(checked: CheckedTree, column: Column): (node: ResourceNode) => Value {
  return readersIn(checked)(column);
}

export function teamLabelOf({ sources }: Tree): string | undefined {
  return sources.find(({ inventory }) => inventory.teams)?.inventory.teams?.label;
}

export function membershipOf({ resource, source }: ResourceNode): Membership {
  return teamOf(resource, source.inventory);
}

export function teamOfNode(node: ResourceNode): string {
  return membershipOf(node).team;
}

/** Of like resources, among which only the namespace can make a difference. */
export function byTeam(alike: ResourceNode[]): Map<string, Nodes> {
  let last: { namespace: string | null; team: string } | undefined;
  return groupBy(alike, (node) => {
    if (last?.namespace !== node.namespace) last = { namespace: node.namespace, team: teamOfNode(node) };
    return last.team;
  });
}

/** Each of these stands for some that are in its team, whatever the labels of the namespaces say. */
export const teamSamplesOf = remember(({ resources }: Subtree) =>
  Array.from(
    groupBy(resources, ({ namespace, resource }) => JSON.stringify([namespace, resource.team])).values(),
    (members) => ({ node: members[0], resources: members.length }),
  ),
);
