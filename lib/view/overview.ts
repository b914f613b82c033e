import { sumBy } from 'es-toolkit/math';
import { minorsOf } from '../catalogue/catalogue';
import { releaseName } from '../engine/finding-words';
import { compareReleases, isAfter } from '../model/release';
import { compareText, groupBy, sumsBy } from '../model/util/collections';
import { breakdownsOf } from './breakdowns';
import { byTeam } from './cells';
import { summaryOf, type CheckedTree } from './checked-tree';
import { levelOf, matchesBySubtree } from './filters';
import { some } from './paging';
import { countFindings, matchingOutcomes, selectFindings, tallyOf, type Selection } from './selection';
import { ABSENT, type Filters } from './state';
import type { Bar, FindingSummary, Overview, Some, Priority } from './types';

const PRIORITIES_SHOWN = 8;
const TEAMS_SHOWN = 3;
const TITLES_COMPARED = 20;

interface Share extends Selection {
  finding: FindingSummary;
  count: number;
}

/** The findings of one severity, gathered by a key, those that bite soonest first. */
function divide(
  checked: CheckedTree,
  { installation, parts }: Selection,
  level: string,
  keyOf: (finding: FindingSummary) => string | null,
): Share[] {
  const all = [
    ...installation.map((own) => ({ finding: summaryOf(own), installation: [own], parts: [] })),
    ...parts.map((part) => ({ finding: part.finding, installation: [], parts: [part] })),
  ].filter(({ finding }) => levelOf(finding) === level);
  return [...groupBy(all, ({ finding }) => keyOf(finding)).values()]
    .map((own) => {
      const share = {
        installation: own.flatMap((each) => each.installation),
        parts: own.flatMap((each) => each.parts),
      };
      return {
        ...share,
        finding: own[0].finding,
        count: share.installation.length + countFindings(checked, share.parts),
      };
    })
    .sort(
      (left, right) =>
        compareReleases(left.finding.release ?? 'v0.0.0', right.finding.release ?? 'v0.0.0') ||
        right.count - left.count,
    );
}

function toPriority({ finding, installation, parts, count }: Share, checked: CheckedTree): Priority {
  const { rule, severity, release, operator } = finding;
  const samples = parts.length > TITLES_COMPARED ? [] : parts;
  const titles = new Set([
    ...installation.map(({ title, message }) => title ?? message),
    ...samples.map(({ members: [first, second], at }) => {
      const own = checked.findingsOf(first)[at];
      // A message may name its resource.
      return own?.title ?? (second ? undefined : own?.message);
    }),
  ]);
  const teams = sumsBy(
    parts.flatMap(({ members }) => [...byTeam(members)]),
    ([team]) => team,
    ([, { length }]) => length,
  );
  return {
    rule,
    severity,
    release: release && releaseName({ release, operator }),
    title: titles.size === 1 && samples === parts ? ([...titles][0] ?? null) : null,
    count,
    isOfInstallation: installation.length > 0,
    teams: some(
      [...teams]
        .sort(([leftName, left], [rightName, right]) => right - left || compareText(leftName, rightName))
        .map(([name]) => name),
      TEAMS_SHOWN,
    ),
    filters: { severity, rule, release: release ?? ABSENT },
  };
}

function prioritiesOf(checked: CheckedTree, selection: Selection): Some<Priority> {
  const byRule = (level: string): Share[] =>
    divide(checked, selection, level, ({ rule, release }) => `${rule} ${release}`);
  const blockers = byRule('blocker');
  const { items, total } = some(blockers.length > 0 ? blockers : byRule('warning'), PRIORITIES_SHOWN);
  return { items: items.map((share) => toPriority(share, checked)), total };
}

/** Every minor release on the way has a place, blocked or not, so that the picture shows how far the way is clear. */
function blockersByRelease(checked: CheckedTree, selection: Selection): Bar[] {
  const shares = divide(checked, selection, 'blocker', ({ release }) => release);
  const onTheWay = checked.sources.flatMap(({ context: { catalogue, installed, target } }) =>
    minorsOf(catalogue).filter((minor) => installed && isAfter(minor, installed) && !isAfter(minor, target)),
  );
  return [...new Set([...shares.map(({ finding }) => finding.release), ...onTheWay])]
    .sort((left, right) => compareReleases(left ?? 'v0.0.0', right ?? 'v0.0.0'))
    .map((release) => {
      const share = shares.find(({ finding }) => finding.release === release);
      return {
        label: release ? releaseName({ release, operator: share?.finding.operator }) : 'Any release',
        count: share?.count ?? 0,
        filters: { severity: 'blocker', release: release ?? ABSENT },
      };
    });
}

export function overviewOf(checked: CheckedTree, filters: Partial<Filters>): Overview {
  const matches = matchesBySubtree(checked, filters);
  const outcomes = matchingOutcomes(checked, filters, matches);
  const selection = selectFindings(checked, filters, outcomes);
  return {
    resources: sumBy(matches, ({ length }) => length),
    counts: tallyOf(checked, selection),
    priorities: prioritiesOf(checked, selection),
    blockersByRelease: blockersByRelease(checked, selection),
    breakdowns: breakdownsOf(checked, matches, outcomes, filters.where),
  };
}
