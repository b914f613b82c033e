import { compareText, memoize, remember } from '../model/util/collections';
import { standingOf, STANDINGS } from './filters';
import type { Judgement, Outcome } from './checked-tree';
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

function gravityOf({ marks }: Outcome): number {
  return Math.min(STANDINGS.length, ...marks.map((mark) => STANDINGS.indexOf(standingOf(mark))));
}

const byFindings = remember(({ tree, outcomeAt }: Judgement) => {
  const gravity = memoize((outcome?: Outcome) => (outcome ? gravityOf(outcome) : 0));
  return tree.resources.toSorted(
    (left, right) => gravity(outcomeAt[left.index]) - gravity(outcomeAt[right.index]),
  );
});

/** Every resource. The worst come first by health and by findings, and ties keep the tree's order. */
export function sortedBy(column: SortColumn, judgement: Judgement): ResourceNode[] {
  return column === 'findings' ? byFindings(judgement) : byText(judgement.tree)(column);
}
