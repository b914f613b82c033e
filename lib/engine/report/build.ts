import manifest from '../../../package.json' with { type: 'json' };
import type { Finding } from '../../model/finding';
import type { Inventory } from '../../model/inventory';
import type { UpgradeOptions } from '../../model/options';
import { REPORT_SCHEMA_VERSION, type Report } from '../../model/report';
import type { Resource } from '../../model/resource';
import { groupBy } from '../../model/util/collections';
import { checkSource, type CheckedSource } from '../check';
import type { Checkers } from '../operator';
import { newestReachable, unlessUnread } from './reachable';
import { describeSource, toReportResource, worstVerdict } from './source-report';
import { withTeams } from './teams';
import { applyWaivers, unreadIn, withUnread } from './waivers';

/** What the dashboard knows of the resources that it did not check one by one. */
export interface Cached {
  /** Of one resource for each cache key. No waiver selects them. */
  findings: Finding[];
  doubtful: Resource[];
}

/** The one way from findings to a verdict. With `cached`, the report lists only what was checked one by one. */
export function reportOn(
  checkedSources: (CheckedSource & { cached?: Cached })[],
  options: UpgradeOptions,
  operators: Checkers,
): Report {
  const resources = checkedSources.flatMap(({ resources: own, ownerGraph, inventory }) =>
    own.flatMap((resource) => {
      const ownership = ownerGraph.get(resource);
      return ownership ? toReportResource(resource, ownership, inventory) : [];
    }),
  );
  const { findings, waivers } = applyWaivers(
    { findings: checkedSources.flatMap((checked) => checked.findings), resources },
    options.waivers,
  );
  const bySource = groupBy(findings, ({ source }) => source);
  const parts = checkedSources.map(({ cached, ...checked }) =>
    describeSource(checked, options, cached?.doubtful ?? checked.inventory.resources, [
      ...(bySource.get(checked.inventory.name) ?? []),
      ...(cached?.findings ?? []),
    ]),
  );
  const sources = parts.map(({ source }) => source);
  const gaps = parts.flatMap((part) => part.gaps);
  return {
    schemaVersion: REPORT_SCHEMA_VERSION,
    verdict: worstVerdict(sources),
    sources,
    gaps,
    resources,
    findings,
    releases: operators[0].catalogue.releases,
    waivers: withUnread(waivers, unreadIn({ gaps, sources })),
    tool: { name: manifest.name, version: manifest.version },
  };
}

/** It also says how far each source can go today, and gives each team its verdict. */
export function reportOnAll(
  checkedSources: CheckedSource[],
  options: UpgradeOptions,
  operators: Checkers,
): Report {
  const report = reportOn(checkedSources, options, operators);
  const reachable = checkedSources.map((checked, index) =>
    unlessUnread(newestReachable(checked), checked, report.sources[index]?.read.accepted),
  );
  const teamLabel = checkedSources.find(({ inventory }) => inventory.teams)?.inventory.teams?.label;
  return withTeams({
    ...report,
    sources: report.sources.map((source, index) => ({ ...source, reachable: reachable[index] })),
    ...(teamLabel && { teamLabel }),
  });
}

export function buildReport(inventories: Inventory[], options: UpgradeOptions, operators: Checkers): Report {
  const checkedSources = inventories.map((inventory) => checkSource(inventory, options, operators));
  return reportOnAll(checkedSources, options, operators);
}
