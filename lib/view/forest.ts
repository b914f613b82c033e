import type { Catalogue } from '../catalogue/catalogue';
import { treeParentOf } from '../engine/ownership/links';
import type { Ownership } from '../engine/ownership/resolve';
import { compareText, groupBy, memoize } from '../model/util/collections';
import { resourceNode, standInFor, type PlacedSource, type TreeNode } from './node';
import { traceCauses } from './root-cause';

/** A root and all that is under it, in the order of the rows. */
export type Family = [root: TreeNode, ...TreeNode[]];

function compareNodes(left: TreeNode, right: TreeNode): number {
  return (
    compareText(left.source.inventory.name, right.source.inventory.name) ||
    Number(left.resource === null) - Number(right.resource === null) ||
    compareText(left.namespace ?? '', right.namespace ?? '') ||
    compareText(left.kind, right.kind) ||
    compareText(left.name, right.name)
  );
}

/** Each node is numbered as if its family were the first. */
function familiesOf(unordered: TreeNode[]): Family[] {
  const byParent = groupBy(unordered, ({ parent }) => parent);
  const lastFirst = (parent: TreeNode): TreeNode[] =>
    byParent.get(parent)?.sort(compareNodes).reverse() ?? [];
  return (byParent.get(null) ?? []).map((root) => {
    const family: Family = [root];
    root.end = 1;
    const pending = lastFirst(root);
    for (let node = pending.pop(); node; node = pending.pop()) {
      node.index = family.length;
      node.end = family.push(node);
      node.depth = (node.parent?.depth ?? 0) + 1;
      for (const child of lastFirst(node)) pending.push(child);
    }
    for (const { parent, end } of family.toReversed()) if (parent) parent.end = Math.max(parent.end, end);
    return family;
  });
}

/** `ownership` is the source's, or a part of it that has no ties to the rest. */
export function growFamilies(ownership: Ownership, source: PlacedSource, catalogue: Catalogue): Family[] {
  const placed = Array.from(ownership, ([resource, placement]) =>
    resourceNode(resource, placement, source, catalogue),
  );
  const byId = new Map<string, TreeNode>(placed.map((node) => [node.id, node]));
  // One copy of each, which later passes compare without reading it.
  const shared = memoize((likeness: string) => likeness);
  for (const node of placed) {
    node.likeness = shared(node.likeness);
    const standIn = standInFor(node);
    if (standIn && !byId.has(standIn.id)) byId.set(standIn.id, standIn);
    node.parent = byId.get(standIn?.id ?? treeParentOf(node.placement)?.id ?? '') ?? null;
  }
  const families = familiesOf([...byId.values()]);
  for (const family of families) traceCauses(family);
  return families;
}

/** Sorts the families, and numbers their nodes through. */
export function lineUp(families: Family[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const family of families.sort(([left], [right]) => compareNodes(left, right))) {
    const shift = nodes.length - family[0].index;
    for (const node of family) {
      nodes.push(node);
      if (shift === 0) continue;
      node.index += shift;
      node.end += shift;
    }
  }
  return nodes;
}
