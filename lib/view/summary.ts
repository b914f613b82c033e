import { releasesOf } from '../catalogue/for-inventory';
import { groupGaps } from '../output/gap-groups';
import { compareFindings } from '../engine/report/order';
import { verdictFor } from '../engine/report/source-report';
import { meaningOf } from '../output/words/summary';
import type { Freshness } from '../sources/watcher';
import { standingOf } from './filters';
import { toMark, type Judgement } from './checked-tree';
import { some } from './paging';
import { tally, weightedMarks } from './tally';
import type { Summary } from './types';

const GAPS_SHOWN = 20;
const SUBJECTS_SHOWN = 300;
const WAIVERS_SHOWN = 50;
const BLOCKERS_SHOWN = 3;

function blockersByRelease(judgement: Judgement): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const [mark, weight] of weightedMarks(judgement))
    if (standingOf(mark) === 'blocker') counts.set(mark.release, (counts.get(mark.release) ?? 0) + weight);
  return counts;
}

/** `furthest` is the same estate under the newest release, where what lies beyond the target blocks too. */
export function summarise(
  judgement: Judgement,
  furthest: Judgement,
  freshnessOf: (source: string) => Freshness,
): Summary {
  const { tree, installation, waivers } = judgement;
  const marks = weightedMarks(judgement);
  const counts = tally(marks);
  const gaps = judgement.sources.flatMap((source) => source.gaps);
  const verdict = verdictFor(counts.blocker, gaps.length);
  const blockers = [judgement, furthest].map(blockersByRelease);
  const inventories = tree.sources.map(({ inventory }) => inventory);
  const targets = [judgement, furthest].flatMap(({ sources }) => sources.map(({ scene }) => scene.target));
  const gapGroups = groupGaps(gaps);
  // One list of a few hundred kinds is of use; twenty of them are a burden.
  const subjectsShown = Math.ceil(SUBJECTS_SHOWN / Math.min(gapGroups.length, GAPS_SHOWN));
  return {
    verdict,
    meaning: meaningOf(
      verdict,
      marks.some(([{ isWaived, severity }]) => isWaived && severity === 'blocker'),
      tree.resources.length,
    ),
    counts: { ...counts, gaps: gaps.length, resources: tree.resources.length },
    sources: judgement.sources.map(({ source, gaps: own }) => ({
      ...source,
      verdict: verdictFor(tally(weightedMarks(judgement, source.name)).blocker, own.length),
      freshness: freshnessOf(source.name),
    })),
    gaps: some(
      gapGroups.map((group) => ({ ...group, subjects: some(group.subjects, subjectsShown) })),
      GAPS_SHOWN,
    ),
    staleWaivers: some(
      waivers.filter(({ state }) => state !== 'active'),
      WAIVERS_SHOWN,
    ),
    installation: {
      blockers: some(
        installation
          .filter(({ severity, waiver }) => severity === 'blocker' && !waiver)
          .sort(compareFindings),
        BLOCKERS_SHOWN,
      ),
      counts: tally(installation.map((finding) => [toMark(finding), 1])),
    },
    releases: releasesOf(inventories, tree.catalogue, targets).map((release) => ({
      ...release,
      blockers: Math.max(...blockers.map((byRelease) => byRelease.get(release.version) ?? 0)),
    })),
  };
}
