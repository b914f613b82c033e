import manifest from '../../../package.json' with { type: 'json' };
import type { Inventory } from '../../model/inventory';
import type { UpgradeOptions } from '../../model/options';
import { REPORT_SCHEMA_VERSION, type Report } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import { checkSource, type CheckedSource } from '../check';
import type { Checkers } from '../operator';
import { newestReachable } from './reachable';
import { reportOnSource, verdictOf } from './source-report';
import { uncheckedKeywordGaps } from './unchecked-gaps';
import { applyWaivers } from './waivers';

export function reportOn(
  checkedSources: CheckedSource[],
  options: UpgradeOptions,
  operators: Checkers,
): Report {
  const parts = checkedSources.map((checked) => reportOnSource(checked, options));
  const resources = parts.flatMap((part) => part.resources);
  const { findings, waivers } = applyWaivers(
    { findings: parts.flatMap((part) => part.findings), resources },
    options.waivers,
  );
  const unwaived = groupBy(
    findings.filter(({ waiver }) => !waiver),
    ({ source }) => source,
  );
  for (const {
    source: { name },
    gaps: own,
  } of parts)
    own.push(...uncheckedKeywordGaps(name, unwaived.get(name) ?? []));
  const gaps = parts.flatMap((part) => part.gaps);
  const sources = parts.map(({ source: { name, ...facts }, gaps: own }) => ({
    name,
    verdict: verdictOf({ findings: findings.filter(({ source }) => source === name), gaps: own }),
    ...facts,
  }));
  return {
    schemaVersion: REPORT_SCHEMA_VERSION,
    verdict: verdictOf({ findings, gaps }),
    sources,
    gaps,
    resources,
    findings,
    releases: operators[0].catalogue.releases,
    waivers,
    tool: { name: manifest.name, version: manifest.version },
  };
}

export function buildReport(inventories: Inventory[], options: UpgradeOptions, operators: Checkers): Report {
  const checkedSources = inventories.map((inventory) => checkSource(inventory, options, operators));
  const report = reportOn(checkedSources, options, operators);
  if (checkedSources.length < 2) return report;
  const reachable = checkedSources.map((checked) => newestReachable(checked));
  return {
    ...report,
    sources: report.sources.map((source, index) => ({ ...source, reachable: reachable[index] })),
  };
}
