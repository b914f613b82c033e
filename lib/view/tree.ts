import type { Checkers } from '../engine/operator';
import { linksOf } from '../engine/ownership/links';
import { resolveOwners } from '../engine/ownership/resolve';
import type { Inventory } from '../model/inventory';
import { groupBy, remember } from '../model/util/collections';
import { resort, type Compare } from '../model/util/resort';
import type { Nodes, PlacedSource, ResourceNode, Subtree, TreeNode } from './node';
import { compareInTree, compareSubtrees, growSubtrees } from './subtree';

/** What one state of the sources hands on to the next. Lists are in the order of the rows. */
export interface Stock {
  operators: Checkers;
  sources: PlacedSource[];
  subtrees: Subtree[];
  byId: Map<string, TreeNode>;
  byCacheKey: Map<string, Nodes>;
  /** The resources again, in each other order that a page has asked for. */
  orders: Map<Compare<ResourceNode>, ResourceNode[]>;
}

/** Everything about the sources that does not depend on the target. */
export interface Tree extends Stock {
  /** How many resources it has. */
  size: number;
  /** The resources by cache key. */
  alike: Nodes[];
  /** Patches and their bases, whose findings are folded together. */
  patched: Set<TreeNode>;
  /** What may leave a gap. */
  doubtful: ResourceNode[];
}

function thenInTree(compare: Compare<ResourceNode>): Compare<ResourceNode> {
  return (left, right) => compare(left, right) || compareInTree(left, right);
}

/** It takes time for the subtrees that are replaced, and none for the rest. `stock` is spent. */
export function replaceSubtrees(stock: Stock, gone: Subtree[], come: Subtree[]): Tree {
  const { operators, sources, byId, byCacheKey, orders } = stock;
  for (const { nodes } of gone) for (const { id } of nodes) byId.delete(id);
  for (const { nodes } of come) for (const node of nodes) byId.set(node.id, node);

  const [before, after] = [
    gone.flatMap(({ resources }) => resources),
    come.flatMap(({ resources }) => resources),
  ];
  const [lost, gained] = [
    groupBy(before, ({ cacheKey }) => cacheKey),
    groupBy(after, ({ cacheKey }) => cacheKey),
  ];
  for (const key of new Set([...lost.keys(), ...gained.keys()])) {
    const members = resort(
      byCacheKey.get(key) ?? [],
      lost.get(key) ?? [],
      gained.get(key) ?? [],
      compareInTree,
    );
    if (members.length > 0) byCacheKey.set(key, members as Nodes);
    else byCacheKey.delete(key);
  }
  for (const [compare, sorted] of orders)
    orders.set(compare, resort(sorted, before, after, thenInTree(compare)));

  const alike = [...byCacheKey.values()].sort(([left], [right]) => compareInTree(left, right));
  const whereAlike = (holds: (first: ResourceNode) => unknown): ResourceNode[] =>
    alike
      .filter(([first]) => holds(first))
      .flat()
      .sort(compareInTree);
  const patches = whereAlike(({ resource }) => resource.patch);
  return {
    operators,
    sources,
    subtrees: resort(stock.subtrees, gone, come, compareSubtrees),
    byId,
    byCacheKey,
    orders,
    size: alike.reduce((sum, { length }) => sum + length, 0),
    alike,
    patched: new Set(patches.flatMap((node) => [node, nodeOf(stock, node.resource.patch?.base) ?? node])),
    doubtful: whereAlike(({ traits }) => traits.isDoubtful),
  };
}

export function nodeOf({ byId }: Pick<Tree, 'byId'>, id?: string | null): TreeNode | undefined {
  return byId.get(id ?? '');
}

/** In the order of the rows. */
export const resourcesOf = remember(({ subtrees }: Tree) => subtrees.flatMap(({ resources }) => resources));

/** Ties keep the order of the rows. The list is kept up from then on, so `compare` must be a constant. */
export function sortedBy(tree: Tree, compare: Compare<ResourceNode>): ResourceNode[] {
  const sorted = tree.orders.get(compare) ?? resourcesOf(tree).toSorted(compare);
  tree.orders.set(compare, sorted);
  return sorted;
}

export function buildTree(inventories: Inventory[], operators: Checkers): Tree {
  const sources = inventories.map((inventory, position) => {
    const links = linksOf(inventory, operators);
    return { inventory, position, links, ownerGraph: resolveOwners(inventory, operators, links) };
  });
  const empty = { subtrees: [], byId: new Map(), byCacheKey: new Map(), orders: new Map() };
  const subtrees = sources.flatMap((source) => growSubtrees(source.ownerGraph, source, operators));
  return replaceSubtrees({ operators, sources, ...empty }, [], subtrees);
}
