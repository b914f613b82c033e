import { sumBy } from 'es-toolkit/math';
import { toReportResource, verdictOf } from '../engine/report/source-report';
import { sharesOf } from '../engine/report/teams';
import { compareText, groupBy, remember, uniqueBy } from '../model/util/collections';
import { byTeam, membershipOf, teamLabelOf, teamOfNode, teamSamplesOf } from './cells';
import type { CheckedTree } from './checked-tree';
import { levelOf } from './filters';
import { pageOf, some, type Paging } from './paging';
import { selectFindings, splitPart, tallyOf } from './selection';
import type { Page, TeamRow } from './types';

const SUBJECTS_SHOWN = 20;
const WORST_FIRST = ['blocked', 'incomplete', 'ready'];

/** The verdicts are the report's own, from only those resources that can decide one. The counts are of all. */
const teamRows = remember((checked: CheckedTree): TeamRow[] => {
  const { tree } = checked;
  const members = groupBy(tree.subtrees.flatMap(teamSamplesOf), ({ node }) => teamOfNode(node));
  const all = selectFindings(checked, {}).parts;
  const parts = groupBy(
    all.flatMap((part) => splitPart(part, byTeam)),
    ([team]) => team,
  );

  const gaps = checked.sources.flatMap((source) => source.gaps);
  const strays = new Set(
    all
      .filter(({ finding }) => levelOf(finding) === 'blocker')
      .flatMap((part) => part.members.filter((node) => membershipOf(node).isTeamUnknown)),
  );
  const ofUnknownGroups = tree.alike.filter(([{ resource }]) =>
    gaps.some(({ reason, subject }) => reason === 'unknown-kind' && subject.endsWith(resource.group)),
  );
  const firsts = [...members.values()].map(([{ node }]) => node);
  const deciding = new Set([...firsts, ...strays, ...tree.doubtful, ...ofUnknownGroups.flat()]);
  const shares = sharesOf({
    sources: checked.sources.map(({ source }) => source),
    gaps,
    resources: [...deciding].map((node) =>
      toReportResource(node.resource, node.ownership, node.source.inventory),
    ),
    findings: [...strays].flatMap(checked.findingsOf),
    teamLabel: teamLabelOf(tree),
  });

  return shares
    .map(({ name, gaps: own }): TeamRow => {
      const counts = tallyOf(checked, {
        installation: [],
        parts: parts.get(name)?.map(([, part]) => part) ?? [],
      });
      const notChecked = uniqueBy(own, ({ subject }) => subject).map(({ reason, subject }) => ({
        reason,
        subject,
      }));
      return {
        name,
        teamVerdict: counts.blocker > 0 ? 'blocked' : verdictOf([], own),
        resources: sumBy(members.get(name) ?? [], ({ resources }) => resources),
        counts,
        notChecked: some(notChecked, SUBJECTS_SHOWN),
      };
    })
    .sort(
      (left, right) =>
        WORST_FIRST.indexOf(left.teamVerdict) - WORST_FIRST.indexOf(right.teamVerdict) ||
        right.counts.blocker - left.counts.blocker ||
        right.counts.warning - left.counts.warning ||
        compareText(left.name, right.name),
    );
});

/** The worst first. No filter but `team` applies, since none changes a verdict. */
export function teamsPage(
  checked: CheckedTree,
  { team, ...paging }: Paging & { team?: string },
): Page<TeamRow> {
  return pageOf(
    teamRows(checked).filter(({ name }) => name === (team ?? name)),
    paging,
  );
}
