import { partition } from 'es-toolkit/array';
import { describeFindings } from '../engine/finding-words';
import { failsGate } from '../engine/report/gate';
import { narrowToTeam } from '../engine/report/teams';
import type { InventoryTable } from '../model/columns';
import type { Report } from '../model/report';
import { count } from '../model/util/words';
import { shareAcrossEnvironments } from '../output/environments';
import { summaryOf, type CheckedTree } from './checked-tree';
import { findingPasses, matchingNodes } from './filters';
import { installationPasses } from './selection';
import { describeFilters, isFiltering, type Filters } from './state';

function matchingIds(checked: CheckedTree, filters: Partial<Filters>): Set<string> {
  return new Set(matchingNodes(checked, filters).map(({ id }) => id));
}

function withNotice<Source extends { notices: string[] }>(sources: Source[], notice: string): Source[] {
  return sources.map((source) => ({ ...source, notices: [notice, ...source.notices] }));
}

/** What the pages show under these filters. `team` makes it that team's report, and no other filter changes the verdict. */
export function filteredReport(whole: Report, checked: () => CheckedTree, filters: Partial<Filters>): Report {
  const report = filters.team ? narrowToTeam(whole, filters.team, shareAcrossEnvironments) : whole;
  if (!isFiltering({ ...filters, team: '' })) return report;
  const ids = matchingIds(checked(), filters);
  const [findings, hidden] = partition(report.findings, (finding) =>
    finding.resource === null
      ? installationPasses(finding, filters)
      : ids.has(finding.resource) && findingPasses(summaryOf(finding), filters),
  );
  const lost = describeFindings(shareAcrossEnvironments({ ...report, findings: hidden }).findings);
  const effect = lost ? `Hidden, but counted in the verdict: ${lost}.` : 'That hides no finding.';
  const summary = `Showing only ${describeFilters(filters)}. ${effect}`;
  return {
    ...report,
    sources: withNotice(report.sources, summary),
    resources: report.resources.filter(({ id }) => ids.has(id)),
    findings,
    filter: { summary, hiddenFailures: hidden.filter((finding) => failsGate(finding, report.gate)).length },
  };
}

/** By every filter but `where`, which the inventory's formats apply and name themselves. */
export function filteredInventory(
  table: InventoryTable,
  checked: CheckedTree,
  given: Partial<Filters>,
): InventoryTable {
  const filters = { ...given, where: '' };
  if (!isFiltering(filters)) return table;
  const ids = matchingIds(checked, filters);
  const notice = `Showing only ${describeFilters(filters)}, of ${count(table.rows.length, 'resource')} in all.`;
  return {
    ...table,
    sources: withNotice(table.sources, notice),
    rows: table.rows.filter(({ id }) => ids.has(id)),
  };
}
