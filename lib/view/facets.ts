import { compareText, remember, sumsBy } from '../model/util/collections';
import { teamLabelOf, teamOfNode, teamSamplesOf } from './cells';
import type { CheckedTree } from './checked-tree';
import type { Subtree } from './node';
import type { Tree } from './tree';
import type { Facets } from './types';

/** The search box reaches the rest. */
const MAX_VALUES = 300;

/** Each value comes with the number of resources that it stands for. */
function facetOf(weighted: Iterable<[value: string | null, resources: number]>): Facets['kind'] {
  const counts = new Map<string, number>();
  for (const [value, weight] of weighted) if (value) counts.set(value, (counts.get(value) ?? 0) + weight);
  const commonest = [...counts].sort(([, left], [, right]) => right - left).slice(0, MAX_VALUES);
  return {
    items: commonest
      .sort(([left], [right]) => compareText(left, right))
      .map(([value, resources]) => ({ value, resources })),
    total: counts.size,
  };
}

// Most subtrees outlive a change.
const ofSubtree = remember(({ resources }: Subtree) => ({
  namespaces: [...sumsBy(resources, ({ namespace }) => namespace)],
  producers: [...sumsBy(resources, ({ traits }) => traits.producer)],
}));

const ofResources = remember(({ subtrees, alike }: Tree) => ({
  namespace: facetOf(subtrees.flatMap((subtree) => ofSubtree(subtree).namespaces)),
  kind: facetOf(alike.map((members) => [members[0].traits.kindKey, members.length])),
  producer: facetOf(subtrees.flatMap((subtree) => ofSubtree(subtree).producers)),
}));

/** What the filters can be set to. */
export function facetsOf(checked: CheckedTree): Facets {
  const { tree, outcomes } = checked;
  const rules = outcomes.flatMap(({ summaries, members }) =>
    [...new Set(summaries.map(({ rule }) => rule))].map((rule): [string, number] => [rule, members.length]),
  );
  const own = ofResources(tree);
  const team = teamLabelOf(tree)
    ? facetOf(
        tree.subtrees.flatMap(teamSamplesOf).map(({ node, resources }) => [teamOfNode(node), resources]),
      )
    : own.namespace;
  return { ...own, team, rule: facetOf(rules) };
}
