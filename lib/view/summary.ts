import { releasesOf } from '../catalogue/for-inventory';
import { compareFindings } from '../model/finding';
import { isUnread } from '../model/unread-source';
import {
  describeSources,
  hasEnvironments,
  sharedNotices,
  shareGaps,
  sourcesOf,
} from '../output/environments';
import { groupGaps } from '../output/gap-groups';
import { meaningOf } from '../output/words/summary';
import type { Freshness } from '../sources/watcher';
import { teamLabelOf } from './cells';
import { summaryOf, type CheckedTree } from './checked-tree';
import { levelOf } from './filters';
import { some } from './paging';
import { installationFindings } from './selection';
import { tally, weightedFindings } from './tally';
import type { Summary } from './types';
import { unreadOf } from './unread';
import { describeVisible, visibilityOf } from './visibility';

const GAPS_SHOWN = 20;
const SUBJECTS_SHOWN = 300;
const WAIVERS_SHOWN = 50;
const NOTICES_SHOWN = 50;
const BLOCKERS_SHOWN = 3;

function blockersByRelease(checked: CheckedTree): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const [finding, weight] of weightedFindings(checked))
    if (levelOf(finding) === 'blocker')
      counts.set(finding.release, (counts.get(finding.release) ?? 0) + weight);
  return counts;
}

/** `furthest` is the same tree under the newest release, where what lies beyond the target blocks too. */
export function summarise(
  checked: CheckedTree,
  furthest: CheckedTree,
  freshnessOf: (source: string) => Freshness,
  waiversOfAll = checked.waivers,
): Summary {
  const { tree, verdict, waivers } = checked;
  const installation = installationFindings(checked, {});
  const visibility = visibilityOf(tree.sources.map(({ inventory }) => inventory));
  const summaries = weightedFindings(checked);
  const hasWaived = summaries.some(([{ isWaived, severity }]) => isWaived && severity === 'blocker');
  const sources = checked.sources.map(({ source }) => source);
  const everyGap = checked.sources.flatMap((source) => source.gaps);
  const gaps = hasEnvironments({ sources }) ? shareGaps(everyGap) : everyGap;

  const blockers = [checked, furthest].map(blockersByRelease);
  const inventories = tree.sources.map(({ inventory }) => inventory);
  const targets = [checked, furthest].flatMap(({ sources }) => sources.map(({ context }) => context.target));
  // The pages list unread sources apart, so those must not crowd out the rest.
  const gapGroups = groupGaps(
    gaps
      .toSorted((left, right) => Number(isUnread(left)) - Number(isUnread(right)))
      .map((gap) => ({ ...gap, source: describeSources(sourcesOf(gap), { sources }) || gap.source })),
  );
  // One list of a few hundred kinds is of use; twenty of them are a burden.
  const subjectsShown = Math.ceil(SUBJECTS_SHOWN / Math.min(gapGroups.length, GAPS_SHOWN));
  return {
    verdict,
    meaning:
      describeVisible(visibility, verdict, tree.size) ?? meaningOf(verdict, hasWaived, tree.size, sources),
    visibility,
    teamLabel: teamLabelOf(tree) ?? null,
    counts: { ...tally(summaries), gaps: gaps.length, resources: tree.size },
    sources: sources.map((source) => ({ ...source, freshness: freshnessOf(source.name) })),
    unread: unreadOf(gaps, sources, waivers),
    notices: some(sharedNotices({ sources }), NOTICES_SHOWN),
    gaps: some(
      gapGroups.map((group) => ({ ...group, subjects: some(group.subjects, subjectsShown) })),
      GAPS_SHOWN,
    ),
    staleWaivers: some(
      waiversOfAll.filter(({ state }) => state !== 'active'),
      WAIVERS_SHOWN,
    ),
    installation: {
      blockers: some(
        installation
          .filter(({ severity, waiver }) => severity === 'blocker' && !waiver)
          .sort(compareFindings),
        BLOCKERS_SHOWN,
      ),
      counts: tally(installation.map((finding) => [summaryOf(finding), 1])),
    },
    releases: releasesOf(inventories, tree.operators[0].catalogue, targets).map((release) => ({
      ...release,
      blockers: Math.max(...blockers.map((byRelease) => byRelease.get(release.version) ?? 0)),
    })),
  };
}
