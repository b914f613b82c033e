import type { Checkers } from '../engine/operator';
import { treeParentOf, type OwnerGraph } from '../model/ownership';
import { compareText, groupBy, memoize } from '../model/util/collections';
import {
  placeholderFor,
  resourceNode,
  type PlacedSource,
  type ResourceNode,
  type Subtree,
  type TreeNode,
} from './node';
import { traceCauses } from './root-cause';

function compareSiblings(left: TreeNode, right: TreeNode): number {
  return (
    Number(left.resource === null) - Number(right.resource === null) ||
    compareText(left.namespace ?? '', right.namespace ?? '') ||
    compareText(left.kind, right.kind) ||
    compareText(left.name, right.name) ||
    compareText(left.resource?.location?.file ?? '', right.resource?.location?.file ?? '') ||
    (left.resource?.location?.line ?? 0) - (right.resource?.location?.line ?? 0) ||
    compareText(left.id, right.id)
  );
}

export function compareSubtrees({ nodes: [left] }: Subtree, { nodes: [right] }: Subtree): number {
  return compareText(left.source.inventory.name, right.source.inventory.name) || compareSiblings(left, right);
}

/** The order of the rows. */
export function compareInTree(left: TreeNode, right: TreeNode): number {
  return (
    (left.subtree !== right.subtree && compareSubtrees(left.subtree, right.subtree)) ||
    left.index - right.index
  );
}

function subtreeUnder(root: TreeNode, children: Map<TreeNode | null, TreeNode[]>): Subtree {
  const nodes: TreeNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    node.index = nodes.length;
    node.end = nodes.push(node);
    node.depth = node.parent ? node.parent.depth + 1 : 0;
    for (const child of children.get(node)?.sort(compareSiblings).reverse() ?? []) pending.push(child);
  }
  for (const { parent, end } of nodes.toReversed()) if (parent) parent.end = Math.max(parent.end, end);
  traceCauses(nodes);
  // Only a root can be a placeholder.
  const subtree = { nodes, resources: root.resource ? nodes : nodes.slice(1) } as Subtree;
  for (const node of nodes) node.subtree = subtree;
  return subtree;
}

/** In order. `ownerGraph` is the source's, or a part of it that has no ties to the rest. */
export function growSubtrees(ownerGraph: OwnerGraph, source: PlacedSource, operators: Checkers): Subtree[] {
  const byId = new Map<string, TreeNode>();
  const placed: ResourceNode[] = [];
  // One copy of each.
  const shared = memoize((cacheKey: string) => cacheKey);
  for (const [resource, ownership] of ownerGraph) {
    const node = resourceNode(resource, ownership, source, operators);
    node.cacheKey = shared(node.cacheKey);
    byId.set(node.id, node);
    placed.push(node);
  }
  for (const node of placed) {
    const placeholder = placeholderFor(node);
    if (placeholder && !byId.has(placeholder.id)) byId.set(placeholder.id, placeholder);
    node.parent = byId.get(placeholder?.id ?? treeParentOf(node.ownership)?.id ?? '') ?? null;
  }
  const children = groupBy(byId.values(), ({ parent }) => parent);
  return (children.get(null) ?? []).sort(compareSiblings).map((root) => subtreeUnder(root, children));
}
