import { newestReachable, unlessUnread } from '../engine/report/reachable';
import { isUnread } from '../model/unread-source';
import type { Freshness } from '../sources/watcher';
import type { CheckedTree } from './checked-tree';
import { some } from './paging';
import { tally, weightedFindings } from './tally';
import type { Tree } from './tree';
import type { FleetRow } from './types';

const GAPS_SHOWN = 3;

// It depends on no target.
const reachableFrom = new WeakMap<Tree, string | null>();

/** `checked` is of one source alone, so that an unchanged source keeps its work. */
export function fleetRows(checked: CheckedTree, freshnessOf: (source: string) => Freshness): FleetRow[] {
  const { tree } = checked;
  return checked.sources.map(({ source: { name, verdict, read }, gaps, context }) => {
    const samples = tree.alike.map(([{ resource }]) => resource);
    if (!reachableFrom.has(tree)) reachableFrom.set(tree, newestReachable(context, samples));
    const counts = tally(weightedFindings(checked, name));
    return {
      name,
      verdict,
      installed: context.installed,
      target: context.target,
      reachable: unlessUnread(reachableFrom.get(tree) ?? null, context, read.accepted),
      counts: { ...counts, resources: read.resources },
      gaps: some(
        gaps.toSorted((left, right) => Number(isUnread(left)) - Number(isUnread(right))),
        GAPS_SHOWN,
      ),
      accepted: read.accepted?.length ?? 0,
      freshness: freshnessOf(name),
    };
  });
}
