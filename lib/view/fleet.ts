import { newestReachable } from '../engine/report/reachable';
import { verdictFor } from '../engine/report/source-report';
import type { Freshness } from '../sources/watcher';
import type { Judgement } from './checked-tree';
import { some } from './paging';
import { tally, weightedMarks } from './tally';
import type { Tree } from './tree';
import type { FleetRow } from './types';

const GAPS_SHOWN = 3;

// It depends on no target.
const reachableFrom = new WeakMap<Tree, string | null>();

/** `judgement` is of one source alone, so that an unchanged source keeps its work. */
export function fleetRows(judgement: Judgement, freshnessOf: (source: string) => Freshness): FleetRow[] {
  const { tree } = judgement;
  return judgement.sources.map(({ source: { name, read }, gaps, scene }) => {
    if (!reachableFrom.has(tree))
      reachableFrom.set(
        tree,
        newestReachable(
          scene,
          tree.alike.map(([{ resource }]) => resource),
        ),
      );
    const counts = tally(weightedMarks(judgement, name));
    return {
      name,
      verdict: verdictFor(counts.blocker, gaps.length),
      installed: scene.installed,
      target: scene.target,
      reachable: reachableFrom.get(tree) ?? null,
      counts: { ...counts, resources: read.resources },
      gaps: some(gaps, GAPS_SHOWN),
      freshness: freshnessOf(name),
    };
  });
}
