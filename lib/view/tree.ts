import type { Checkers } from '../engine/operator';
import { linksOf } from '../engine/ownership/links';
import { resolveOwners } from '../engine/ownership/resolve';
import type { Inventory } from '../model/inventory';
import { treeParentOf, type OwnerGraph } from '../model/ownership';
import { compareText, groupBy, memoize } from '../model/util/collections';
import { placeholderFor, resourceNode, type PlacedSource, type ResourceNode, type TreeNode } from './node';
import { traceCauses } from './root-cause';

/** A root and all that is under it, in the order of the rows. */
export type Subtree = [root: TreeNode, ...TreeNode[]];

function compareNodes(left: TreeNode, right: TreeNode): number {
  return (
    compareText(left.source.inventory.name, right.source.inventory.name) ||
    Number(left.resource === null) - Number(right.resource === null) ||
    compareText(left.namespace ?? '', right.namespace ?? '') ||
    compareText(left.kind, right.kind) ||
    compareText(left.name, right.name)
  );
}

/** Each node is numbered as if its subtree were the first. */
function subtreesOf(unordered: TreeNode[]): Subtree[] {
  const byParent = groupBy(unordered, ({ parent }) => parent);
  const lastFirst = (parent: TreeNode): TreeNode[] =>
    byParent.get(parent)?.sort(compareNodes).reverse() ?? [];
  return (byParent.get(null) ?? []).map((root) => {
    const subtree: Subtree = [root];
    root.end = 1;
    const pending = lastFirst(root);
    for (let node = pending.pop(); node; node = pending.pop()) {
      node.index = subtree.length;
      node.end = subtree.push(node);
      node.depth = (node.parent?.depth ?? 0) + 1;
      for (const child of lastFirst(node)) pending.push(child);
    }
    for (const { parent, end } of subtree.toReversed()) if (parent) parent.end = Math.max(parent.end, end);
    return subtree;
  });
}

/** `ownerGraph` is the source's, or a part of it that has no ties to the rest. */
export function growSubtrees(ownerGraph: OwnerGraph, source: PlacedSource, operators: Checkers): Subtree[] {
  const placed = Array.from(ownerGraph, ([resource, ownership]) =>
    resourceNode(resource, ownership, source, operators),
  );
  const byId = new Map<string, TreeNode>(placed.map((node) => [node.id, node]));
  // One copy of each, which later passes compare without reading it.
  const shared = memoize((cacheKey: string) => cacheKey);
  for (const node of placed) {
    node.cacheKey = shared(node.cacheKey);
    const placeholder = placeholderFor(node);
    if (placeholder && !byId.has(placeholder.id)) byId.set(placeholder.id, placeholder);
    node.parent = byId.get(placeholder?.id ?? treeParentOf(node.ownership)?.id ?? '') ?? null;
  }
  const subtrees = subtreesOf([...byId.values()]);
  for (const subtree of subtrees) traceCauses(subtree);
  return subtrees;
}

/** Sorts the subtrees, and numbers their nodes through. */
function lineUp(subtrees: Subtree[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const subtree of subtrees.sort(([left], [right]) => compareNodes(left, right))) {
    const shift = nodes.length - subtree[0].index;
    for (const node of subtree) {
      nodes.push(node);
      if (shift === 0) continue;
      node.index += shift;
      node.end += shift;
    }
  }
  return nodes;
}

/** Everything about the sources that does not depend on the target. */
export interface Tree {
  operators: Checkers;
  sources: PlacedSource[];
  subtrees: Subtree[];
  byId: Map<string, TreeNode>;
  /** In the order of the rows when every branch is open. */
  nodes: TreeNode[];
  resources: ResourceNode[];
  /** The resources again, by cache key. */
  alike: [ResourceNode, ...ResourceNode[]][];
  /** Patches and their bases, whose findings are folded together. */
  patched: Set<TreeNode>;
  /** What may leave a gap. */
  doubtful: ResourceNode[];
}

export function finishTree(shape: Pick<Tree, 'operators' | 'sources' | 'subtrees' | 'byId'>): Tree {
  const nodes = lineUp(shape.subtrees);
  const resources = nodes.filter((node) => node.resource !== null);
  const alike = [...groupBy(resources, ({ cacheKey }) => cacheKey).values()];
  const whereAlike = (holds: (first: ResourceNode) => unknown): ResourceNode[] =>
    alike
      .filter(([first]) => holds(first))
      .flat()
      .sort((left, right) => left.index - right.index);
  const patches = whereAlike(({ resource }) => resource.patch);
  return {
    ...shape,
    nodes,
    resources,
    alike,
    patched: new Set(patches.flatMap((node) => [node, nodeOf(shape, node.resource.patch?.base) ?? node])),
    doubtful: whereAlike(({ traits }) => traits.isDoubtful),
  };
}

export function nodeOf({ byId }: Pick<Tree, 'byId'>, id?: string | null): TreeNode | undefined {
  return byId.get(id ?? '');
}

export function buildTree(inventories: Inventory[], operators: Checkers): Tree {
  const sources = inventories.map((inventory) => {
    const links = linksOf(inventory, operators);
    return { inventory, links, ownerGraph: resolveOwners(inventory, operators, links) };
  });
  const subtrees = sources.flatMap((source) => growSubtrees(source.ownerGraph, source, operators));
  const byId = new Map(subtrees.flat().map((node) => [node.id, node]));
  return finishTree({ operators, sources, subtrees, byId });
}
