import { compareText, remember } from '../model/util/collections';
import { teamLabelOf, teamsAt } from './cells';
import type { CheckedTree } from './checked-tree';
import type { ResourceNode } from './node';
import type { Subtree, Tree } from './tree';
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

/** Neighbours in the tree mostly have the same value, and comparing is cheaper than counting each. */
function runsOf(subtree: Subtree, valueOf: (node: ResourceNode) => string | null): [string | null, number][] {
  const runs: [string | null, number][] = [];
  for (const node of subtree) {
    if (node.resource === null) continue;
    const [value, last] = [valueOf(node), runs.at(-1)];
    if (last?.[0] === value) last[1] += 1;
    else runs.push([value, 1]);
  }
  return runs;
}

// Most subtrees outlive a change.
const ofSubtree = remember((subtree: Subtree) => ({
  namespaces: runsOf(subtree, ({ namespace }) => namespace),
  producers: runsOf(subtree, ({ traits }) => traits.producer),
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
    ? facetOf(teamsAt(checked).map((membership) => [membership?.team ?? null, 1]))
    : own.namespace;
  return { ...own, team, rule: facetOf(rules) };
}
