import { sumBy } from 'es-toolkit/math';
import type { Finding } from '../model/finding';
import { groupBy, uniqueBy } from '../model/util/collections';
import { summaryOf, type CheckedTree, type Outcome } from './checked-tree';
import { findingPasses, levelOf, matchesBySubtree, outcomePasses, searchWords } from './filters';
import type { Nodes } from './node';
import { sharingOf } from './sharing';
import type { Filters } from './state';
import { tally } from './tally';
import type { FindingSummary, Tally } from './types';

/** One finding on each of some like resources. */
export interface Part {
  finding: FindingSummary;
  /** Its place among the findings of each. */
  at: number;
  members: Nodes;
}

/** The findings that the filters select. */
export interface Selection {
  installation: Finding[];
  parts: Part[];
}

/** A filter on resources leaves out the installation, which is none. */
export function installationPasses(finding: Finding, filters: Partial<Filters>): boolean {
  const { namespace, team, kind, version, health, producer, where, q } = filters;
  if (namespace || team || kind || version || health || producer || where) return false;
  const text = [finding.rule, finding.message, finding.location?.file].join(' ').toLowerCase();
  return findingPasses(summaryOf(finding), filters) && searchWords(q).every((word) => text.includes(word));
}

/** What environments share stands once. */
export function installationFindings(checked: CheckedTree, filters: Partial<Filters>): Finding[] {
  const own = checked.installation.filter((finding) => installationPasses(finding, filters));
  const sharing = sharingOf(checked);
  return sharing ? uniqueBy(own, ({ id }) => sharing.byId.get(id)) : own;
}

/** With only the members that match. `matches` saves a caller that has those a second pass. */
export function matchingOutcomes(
  checked: CheckedTree,
  filters: Partial<Filters>,
  matches?: Nodes[],
): Outcome[] {
  const { namespace, team, producer, where, q } = filters;
  if (!(namespace || team || producer || where || q))
    return checked.outcomes.filter((outcome) => outcomePasses(outcome, filters));
  return Array.from(
    groupBy((matches ?? matchesBySubtree(checked, filters)).flat(), checked.outcomeOf),
    ([outcome, members]) => ({ members, summaries: outcome?.summaries ?? [] }),
  );
}

export function selectFindings(
  checked: CheckedTree,
  filters: Partial<Filters>,
  outcomes = matchingOutcomes(checked, filters),
): Selection {
  return {
    installation: installationFindings(checked, filters),
    parts: outcomes.flatMap(({ members, summaries }) =>
      summaries.flatMap((finding, at) => (findingPasses(finding, filters) ? { finding, at, members } : [])),
    ),
  };
}

export function splitPart<Key>(part: Part, split: (members: Nodes) => Map<Key, Nodes>): [Key, Part][] {
  const { finding, at } = part;
  return Array.from(split(part.members), ([key, members]) => [key, { finding, at, members }]);
}

/** As the command counts them: one that environments share, once. */
export function countFindings(checked: CheckedTree, parts: Part[]): number {
  const sharing = sharingOf(checked);
  if (!sharing) return sumBy(parts, ({ members }) => members.length);
  return new Set(parts.flatMap(({ members, at }) => members.map((node) => sharing.ofNode.get(node)?.[at])))
    .size;
}

export function tallyOf(checked: CheckedTree, { installation, parts }: Selection): Tally {
  const counts = tally(installation.map((finding) => [summaryOf(finding), 1]));
  for (const [level, own] of groupBy(parts, ({ finding }) => levelOf(finding)))
    counts[level] += countFindings(checked, own);
  return counts;
}
