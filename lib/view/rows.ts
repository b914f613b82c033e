import { compareText, memoize, remember } from '../model/util/collections';
import type { CheckedTree, Outcome } from './checked-tree';
import { levelOf, LEVELS, matchingNodes } from './filters';
import { healthLabel, placeholderLabel } from './health';
import type { ResourceNode, TreeNode } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { rootCauseOf } from './root-cause';
import { isFiltering, type Filters, type SortColumn } from './state';
import { countBelow } from './tally';
import { nodeOf, type Tree } from './tree';
import type { Row, Rows } from './types';

const HEALTH_ORDER = ['error', 'warning', 'progressing', 'unknown', 'ready'];

const TEXT_OF: Record<Exclude<SortColumn, 'findings'>, (node: ResourceNode) => string> = {
  name: ({ name }) => name,
  kind: ({ kind }) => kind,
  namespace: ({ namespace }) => namespace ?? '',
  version: ({ resource }) => resource.version?.version ?? '',
  // Manifests have their file in that column.
  health: ({ resource: { health, location } }) =>
    location?.file ?? String(HEALTH_ORDER.indexOf(health?.state ?? 'unknown')),
};

const byText = remember(({ resources }: Tree) =>
  memoize((column: keyof typeof TEXT_OF) =>
    resources
      .map((node) => ({ node, text: TEXT_OF[column](node) }))
      .sort((left, right) => compareText(left.text, right.text))
      .map(({ node }) => node),
  ),
);

const byFindings = remember(({ tree, outcomeAt }: CheckedTree) => {
  const gravity = memoize((outcome?: Outcome) =>
    Math.min(LEVELS.length, ...(outcome?.summaries ?? []).map((finding) => LEVELS.indexOf(levelOf(finding)))),
  );
  return tree.resources.toSorted(
    (left, right) => gravity(outcomeAt[left.index]) - gravity(outcomeAt[right.index]),
  );
});

/** Every resource. The worst come first by health and by findings, and ties keep the tree's order. */
function sortedBy(column: SortColumn, checked: CheckedTree): ResourceNode[] {
  return column === 'findings' ? byFindings(checked) : byText(checked.tree)(column);
}

interface RowsQuery extends Partial<Filters>, Paging {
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
    isTerminating: resource?.lifecycle.isTerminating ?? false,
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
  const matches = matchingNodes(checked, query);
  const { shown, positionOf } = (query.layout === 'tree' ? asTree : asTable)(matches, query, checked);
  const sought = nodeOf(checked.tree, query.locate);
  const located = sought ? shown.indexOf(sought) : -1;
  const page = pageOf(shown, query);
  const items = page.items.map((node) => toRow(node, positionOf(node), checked));
  return { ...page, items, matches: matches.length, located: located < 0 ? null : located };
}
