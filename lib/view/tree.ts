import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../model/inventory';
import { linksOf } from '../engine/ownership/links';
import { resolveOwnership } from '../engine/ownership/resolve';
import { groupBy } from '../model/util/collections';
import { growFamilies, lineUp, type Family } from './forest';
import type { PlacedSource, ResourceNode, TreeNode } from './node';

/** Everything about an estate that does not depend on the target. */
export interface Tree {
  catalogue: Catalogue;
  sources: PlacedSource[];
  families: Family[];
  byId: Map<string, TreeNode>;
  /** In the order of the rows when every branch is open. */
  nodes: TreeNode[];
  resources: ResourceNode[];
  /** The resources again, by likeness. */
  alike: [ResourceNode, ...ResourceNode[]][];
  /** Patches and their bases, whose findings are folded together. */
  patched: Set<TreeNode>;
  /** What may leave a gap. */
  doubtful: ResourceNode[];
}

export function finishTree(shape: Pick<Tree, 'catalogue' | 'sources' | 'families' | 'byId'>): Tree {
  const nodes = lineUp(shape.families);
  const resources = nodes.filter((node) => node.resource !== null);
  const alike = [...groupBy(resources, ({ likeness }) => likeness).values()];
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

export function buildTree(inventories: Inventory[], catalogue: Catalogue): Tree {
  const sources = inventories.map((inventory) => {
    const links = linksOf(inventory);
    return { inventory, links, ownership: resolveOwnership(inventory, catalogue, links) };
  });
  const families = sources.flatMap((source) => growFamilies(source.ownership, source, catalogue));
  const byId = new Map(families.flat().map((node) => [node.id, node]));
  return finishTree({ catalogue, sources, families, byId });
}
