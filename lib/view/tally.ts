import { memoize, remember } from '../model/util/collections';
import { summaryOf, type CheckedTree, type Outcome } from './checked-tree';
import { levelOf } from './filters';
import type { Subtree, TreeNode } from './node';
import { sharingOf } from './sharing';
import type { FindingSummary, Row, Tally } from './types';

/** A finding with the number of resources that have it. */
type Weighted = [FindingSummary, number];

/** Every finding of one source or of all. What environments share counts once. */
export function weightedFindings(checked: CheckedTree, source?: string): Weighted[] {
  const { installation, outcomes } = checked;
  const sharing = source === undefined && sharingOf(checked);
  if (sharing) return sharing.findings.map((finding) => [summaryOf(finding), 1]);
  const isWanted = (name: string): boolean => name === (source ?? name);
  return [
    ...installation.filter((own) => isWanted(own.source)).map((own): Weighted => [summaryOf(own), 1]),
    ...outcomes
      .filter(({ members }) => isWanted(members[0].source.inventory.name))
      .flatMap(({ summaries, members }) => summaries.map((finding): Weighted => [finding, members.length])),
  ];
}

export function tally(weighted: Weighted[]): Tally {
  const counts = { blocker: 0, warning: 0, info: 0, waived: 0 };
  for (const [finding, weight] of weighted) counts[levelOf(finding)] += weight;
  return counts;
}

/** Running totals in a subtree's order. A branch is one stretch of that order, so its sum is a difference. */
const runningTotals = remember(({ outcomeOf }: CheckedTree) => {
  const countsOf = memoize((outcome?: Outcome) => tally(outcome?.summaries.map((own) => [own, 1]) ?? []));
  return remember(({ nodes }: Subtree) => {
    const totals = { blocker: new Uint32Array(nodes.length), warning: new Uint32Array(nodes.length) };
    let [blocker, warning] = [0, 0];
    for (const node of nodes) {
      const own = countsOf(outcomeOf(node));
      totals.blocker[node.index] = blocker += own.blocker;
      totals.warning[node.index] = warning += own.warning;
    }
    return totals;
  });
});

/** The findings on a node's descendants, less those that are waived. */
export function countBelow({ subtree, index, end }: TreeNode, checked: CheckedTree): Row['below'] {
  if (end === index + 1) return { blocker: 0, warning: 0 };
  const { blocker, warning } = runningTotals(checked)(subtree);
  const within = (running: Uint32Array): number => (running[end - 1] ?? 0) - (running[index] ?? 0);
  return { blocker: within(blocker), warning: within(warning) };
}
