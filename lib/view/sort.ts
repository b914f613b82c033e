import { compareText, memoize, remember } from '../model/util/collections';
import type { CheckedTree, Outcome } from './checked-tree';
import { levelOf, LEVELS } from './filters';
import type { ResourceNode } from './node';
import type { SortColumn } from './state';
import type { Tree } from './tree';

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

function gravityOf({ summaries }: Outcome): number {
  return Math.min(LEVELS.length, ...summaries.map((finding) => LEVELS.indexOf(levelOf(finding))));
}

const byFindings = remember(({ tree, outcomeAt }: CheckedTree) => {
  const gravity = memoize((outcome?: Outcome) => (outcome ? gravityOf(outcome) : 0));
  return tree.resources.toSorted(
    (left, right) => gravity(outcomeAt[left.index]) - gravity(outcomeAt[right.index]),
  );
});

/** Every resource. The worst come first by health and by findings, and ties keep the tree's order. */
export function sortedBy(column: SortColumn, checked: CheckedTree): ResourceNode[] {
  return column === 'findings' ? byFindings(checked) : byText(checked.tree)(column);
}
