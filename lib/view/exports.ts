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

function withNotice<Source extends { notices: string[] }>(sources: Source[], notice: string): Source[] {
  return sources.map((source) => ({ ...source, notices: [notice, ...source.notices] }));
}

/** Null where nothing is filtered. The tree is asked now, since it may be spent by the time that an export is built. */
function matchingIds(checked: () => CheckedTree, filters: Partial<Filters>): Set<string> | null {
  return isFiltering(filters) ? new Set(matchingNodes(checked(), filters).map(({ id }) => id)) : null;
}

/** What the pages show under these filters. `team` makes it that team's report, and no other filter changes the verdict. */
export function reportFilter(
  checked: () => CheckedTree,
  filters: Partial<Filters>,
): (whole: Report) => Report {
  const ids = isFiltering({ ...filters, team: '' }) ? matchingIds(checked, filters) : null;
  return (whole) => {
    const report = filters.team ? narrowToTeam(whole, filters.team, shareAcrossEnvironments) : whole;
    return ids ? showingOnly(ids, report, filters) : report;
  };
}

function showingOnly(ids: Set<string>, report: Report, filters: Partial<Filters>): Report {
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
export function inventoryFilter(
  checked: () => CheckedTree,
  given: Partial<Filters>,
): (table: InventoryTable) => InventoryTable {
  const filters = { ...given, where: '' };
  const ids = matchingIds(checked, filters);
  return (table) => {
    if (!ids) return table;
    const notice = `Showing only ${describeFilters(filters)}, of ${count(table.rows.length, 'resource')} in all.`;
    return {
      ...table,
      sources: withNotice(table.sources, notice),
      rows: table.rows.filter(({ id }) => ids.has(id)),
    };
  };
}
