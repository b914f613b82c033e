import { mapValues } from 'es-toolkit/object';
import { compareText, memoize, once, remember } from '../model/util/collections';
import type { Compare } from '../model/util/resort';
import type { CheckedTree, Outcome } from './checked-tree';
import { levelOf, LEVELS, matchesBySubtree, matchingAmong } from './filters';
import type { Nodes, ResourceNode, TreeNode } from './node';
import { isFiltering, type Filters, type SortColumn } from './state';
import { nodeOf, sortedBy } from './tree';
import type { Row } from './types';

export interface LayoutQuery extends Partial<Filters> {
  layout: 'tree' | 'table';
  sort: SortColumn;
  isDescending: boolean;
  collapsed: boolean;
  toggled: string[];
}

export type Position = Pick<Row, 'depth' | 'parentAt' | 'rank' | 'siblings' | 'isOpen' | 'isMatch'>;

/** Rows that follow each other. Only those on the page need to be laid out. */
export interface Stretch {
  size: number;
  matches: number;
  mayHold: (node: TreeNode) => boolean;
  layOut: () => {
    shown: TreeNode[];
    /** `start` is the number of the stretch's first row. */
    positionOf: (node: TreeNode, start: number) => Position;
  };
}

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

const ORDERS = mapValues(
  TEXT_OF,
  (textOf): Compare<ResourceNode> =>
    (left, right) =>
      compareText(textOf(left), textOf(right)),
);

const byFindings = remember(({ tree, outcomeOf }: CheckedTree) => {
  const gravityOf = memoize((outcome?: Outcome) =>
    Math.min(LEVELS.length, ...(outcome?.summaries ?? []).map((finding) => LEVELS.indexOf(levelOf(finding)))),
  );
  const ranks = Array.from({ length: LEVELS.length + 1 }, (): ResourceNode[] => []);
  for (const { resources } of tree.subtrees)
    for (const node of resources) ranks[gravityOf(outcomeOf(node))]?.push(node);
  return new Array<ResourceNode>().concat(...ranks);
});

/** The worst come first by health and by findings, and ties keep the tree's order. */
function asTable(checked: CheckedTree, query: LayoutQuery): Stretch[] {
  const all = query.sort === 'findings' ? byFindings(checked) : sortedBy(checked.tree, ORDERS[query.sort]);
  const matches = matchingAmong(all, checked, query);
  const shown = query.isDescending ? matches.toReversed() : matches;
  const flat = { depth: 0, parentAt: null, rank: 0, siblings: 0, isOpen: null, isMatch: true };
  const { length } = shown;
  return [
    { size: length, matches: length, mayHold: () => true, layOut: () => ({ shown, positionOf: () => flat }) },
  ];
}

/** Each match of one subtree under its ancestors, less what is folded away. */
function layOutSubtree(
  matches: Nodes,
  isOpen: (node: TreeNode) => boolean,
  root: Pick<Position, 'rank' | 'siblings' | 'isMatch'>,
): ReturnType<Stretch['layOut']> {
  const { nodes } = matches[0].subtree;
  const zeros = (): number[] => new Array<number>(nodes.length).fill(0);
  const [rank, keptChildren, shownAt, isMatch] = [zeros(), zeros(), zeros(), zeros()];
  rank[0] = root.rank;
  for (const match of matches) {
    isMatch[match.index] = 1;
    for (let node: TreeNode = match; node.parent && !rank[node.index]; node = node.parent)
      rank[node.index] = keptChildren[node.parent.index] = (keptChildren[node.parent.index] ?? 0) + 1;
  }

  const shown: TreeNode[] = [];
  for (
    let node = nodes.at(0);
    node;
    node = nodes[rank[node.index] && isOpen(node) ? node.index + 1 : node.end]
  )
    if (rank[node.index]) shownAt[node.index] = shown.push(node) - 1;
  return {
    shown,
    positionOf: (node, start) => ({
      depth: node.depth,
      parentAt: node.parent && start + (shownAt[node.parent.index] ?? 0),
      rank: rank[node.index] ?? 0,
      siblings: node.parent ? (keptChildren[node.parent.index] ?? 0) : root.siblings,
      isOpen: keptChildren[node.index] ? isOpen(node) : null,
      isMatch: root.isMatch || Boolean(isMatch[node.index]),
    }),
  };
}

function asTree(checked: CheckedTree, query: LayoutQuery): Stretch[] {
  const toggled = new Set(query.toggled.flatMap((id) => nodeOf(checked.tree, id) ?? []));
  const uneven = new Set(Array.from(toggled, ({ subtree }) => subtree));
  const isOpen = (node: TreeNode): boolean => query.collapsed === toggled.has(node);
  const isMatch = !isFiltering(query);
  return matchesBySubtree(checked, query).map((matches, index, { length: siblings }) => {
    const { subtree } = matches[0];
    const layOut = once(() => layOutSubtree(matches, isOpen, { rank: index + 1, siblings, isMatch }));
    const isPlain = !uneven.has(subtree) && (query.collapsed || matches === subtree.resources);
    return {
      size: isPlain ? (query.collapsed ? 1 : subtree.nodes.length) : layOut().shown.length,
      matches: matches.length,
      mayHold: (node) => node.subtree === subtree,
      layOut,
    };
  });
}

export function layoutOf(checked: CheckedTree, query: LayoutQuery): Stretch[] {
  return (query.layout === 'tree' ? asTree : asTable)(checked, query);
}
