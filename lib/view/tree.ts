import type { Checkers } from '../engine/operator';
import { linksOf } from '../engine/ownership/links';
import { resolveOwners } from '../engine/ownership/resolve';
import type { Inventory } from '../model/inventory';
import { groupBy } from '../model/util/collections';
import { growSubtrees, lineUp, type Subtree } from './forest';
import type { PlacedSource, ResourceNode, TreeNode } from './node';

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
