import { kindKey } from '../catalogue/format';
import { isFiltering, type Filters, type ViewState } from './state';
import type { Tree, TreeNode } from './tree';

export interface Row {
  node: TreeNode;
  depth: number;
  /** Null for a leaf. */
  isOpen: boolean | null;
  /** False for an ancestor that is shown only for what is under it. */
  isMatch: boolean;
}

function searchTextOf({ kind, name, namespace, resource, findings }: TreeNode): string {
  const details = [resource?.group, resource?.version, resource?.armId, resource?.location?.file];
  return [kind, name, namespace, ...details, ...findings.flatMap(({ rule, path }) => [rule, path])]
    .join(' ')
    .toLowerCase();
}

function matches(node: TreeNode, { q, severity, health, namespace, kind }: Filters): boolean {
  const { resource, findings } = node;
  if (!resource) return false;
  if (namespace && resource.namespace !== namespace) return false;
  if (kind && kindKey(resource) !== kind) return false;
  if (health && (resource.health?.state === 'ready') !== (health === 'ready')) return false;
  if (
    severity &&
    !(severity === 'none' ? findings.length === 0 : findings.some((finding) => finding.severity === severity))
  ) {
    return false;
  }
  const text = q === '' ? '' : searchTextOf(node);
  return q
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export interface Visible {
  rows: Row[];
  /** How many resources pass the filters, folded away or not. */
  matchCount: number;
}

/** The rows to draw: each match under its ancestors, less what is folded away. */
export function visibleRows({ roots, nodes }: Tree, view: ViewState): Visible {
  const matching = new Set([...nodes.values()].filter((node) => matches(node, view)));
  const kept = new Set(matching);
  // A Set also iterates over what is added meanwhile, which walks up to the roots.
  for (const { parent } of kept) if (parent) kept.add(parent);

  const toggled = new Set(view.toggled);
  const filtering = isFiltering(view);
  const rows: Row[] = [];
  const pending = roots.map((node) => ({ node, depth: 0 })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (!kept.has(node)) continue;
    const isOpen = node.children.some((child) => kept.has(child))
      ? view.collapsed === toggled.has(node.id)
      : null;
    rows.push({ node, depth, isOpen, isMatch: !filtering || matching.has(node) });
    if (isOpen)
      for (const child of node.children.toReversed()) pending.push({ node: child, depth: depth + 1 });
  }
  return { rows, matchCount: matching.size };
}
