import type { CheckedTree } from './checked-tree';
import { matchingNodes } from './filters';
import { healthLabel, placeholderLabel } from './health';
import type { TreeNode } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { rootCauseOf } from './root-cause';
import { sortedBy } from './sort';
import { isFiltering, type Filters, type SortColumn } from './state';
import { countBelow } from './tally';
import { nodeOf } from './tree';
import type { Row, Rows } from './types';

export interface RowsQuery extends Partial<Filters>, Paging {
  layout: 'tree' | 'table';
  sort: SortColumn;
  isDescending: boolean;
  collapsed: boolean;
  toggled: string[];
  locate?: string;
}

type Position = Pick<Row, 'depth' | 'parentAt' | 'rank' | 'siblings' | 'isOpen' | 'isMatch'>;

interface Layout {
  shown: TreeNode[];
  positionOf: (node: TreeNode) => Position;
}

function flagsOf(nodes: TreeNode[], { tree }: CheckedTree): Uint8Array {
  const flags = new Uint8Array(tree.nodes.length);
  for (const { index } of nodes) flags[index] = 1;
  return flags;
}

/** Each match under its ancestors, less what is folded away. */
function asTree(matches: TreeNode[], query: RowsQuery, checked: CheckedTree): Layout {
  const { nodes } = checked.tree;
  const isMatch = flagsOf(matches, checked);
  // The last slot stands for the parent of the roots.
  const keptChildren = new Uint32Array(nodes.length + 1);
  const rank = new Uint32Array(nodes.length);
  const slotOf = ({ parent }: TreeNode): number => parent?.index ?? nodes.length;
  for (const match of matches) {
    for (let node: TreeNode | null = match; node && !rank[node.index]; node = node.parent)
      rank[node.index] = keptChildren[slotOf(node)] = (keptChildren[slotOf(node)] ?? 0) + 1;
  }

  const toggled = flagsOf(
    query.toggled.flatMap((id) => nodeOf(checked.tree, id) ?? []),
    checked,
  );
  const isOpen = ({ index }: TreeNode): boolean => query.collapsed === Boolean(toggled[index]);
  const shown: TreeNode[] = [];
  const shownAt = new Uint32Array(nodes.length);
  for (let node = nodes[0]; node; node = nodes[rank[node.index] && isOpen(node) ? node.index + 1 : node.end])
    if (rank[node.index]) shownAt[node.index] = shown.push(node) - 1;

  const showsAll = !isFiltering(query);
  return {
    shown,
    positionOf: (node) => ({
      depth: node.depth,
      parentAt: node.parent && (shownAt[node.parent.index] ?? null),
      rank: rank[node.index] ?? 0,
      siblings: keptChildren[slotOf(node)] ?? 0,
      isOpen: keptChildren[node.index] ? isOpen(node) : null,
      isMatch: showsAll || Boolean(isMatch[node.index]),
    }),
  };
}

function asTable(matches: TreeNode[], { sort, isDescending }: RowsQuery, checked: CheckedTree): Layout {
  const isMatch = flagsOf(matches, checked);
  const shown = sortedBy(sort, checked).filter(({ index }) => isMatch[index]);
  const flat = { depth: 0, parentAt: null, rank: 0, siblings: 0, isOpen: null, isMatch: true };
  return { shown: isDescending ? shown.reverse() : shown, positionOf: () => flat };
}

function toRow(node: TreeNode, position: Position, checked: CheckedTree): Row {
  const { resource, standsFor, source } = node;
  const summaries = checked.outcomeAt[node.index]?.summaries ?? [];
  return {
    ...nameOf(node),
    source: source.inventory.name,
    standsFor,
    version: resource && (resource.version?.version ?? 'unknown'),
    producer: resource && node.traits.producer,
    health: resource
      ? healthLabel({ health: resource.health, owner: node.ownership.owner })
      : placeholderLabel(standsFor, source.inventory.type === 'manifests'),
    location: resource?.location ?? null,
    ...rootCauseOf(node),
    worst:
      summaries.find(({ isWaived, severity }) => !isWaived && severity !== 'info') ?? summaries[0] ?? null,
    findings: summaries.length,
    below: countBelow(node, checked),
    ...position,
  };
}

export function rowsOf(checked: CheckedTree, query: RowsQuery): Rows {
  const matches = isFiltering(query) ? matchingNodes(checked, query) : checked.tree.resources;
  const { shown, positionOf } = (query.layout === 'tree' ? asTree : asTable)(matches, query, checked);
  const sought = nodeOf(checked.tree, query.locate);
  const located = sought ? shown.indexOf(sought) : -1;
  return {
    ...pageOf(shown, query, (node) => toRow(node, positionOf(node), checked)),
    matches: matches.length,
    located: located < 0 ? null : located,
  };
}
