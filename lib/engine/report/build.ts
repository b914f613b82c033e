import manifest from '../../../package.json' with { type: 'json' };
import type { Finding } from '../../model/finding';
import type { Inventory } from '../../model/inventory';
import type { UpgradeOptions } from '../../model/options';
import { REPORT_SCHEMA_VERSION, type Report } from '../../model/report';
import type { Resource } from '../../model/resource';
import { groupBy } from '../../model/util/collections';
import { finish, gather, inTurn, type Work } from '../../model/util/work';
import { checkingSource, type CheckedSource } from '../check';
import type { Checkers } from '../operator';
import { findingReachable, unlessUnread } from './reachable';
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
export function* reportingOn(
  checkedSources: (CheckedSource & { cached?: Cached })[],
  options: UpgradeOptions,
  operators: Checkers,
): Work<Report> {
  const listed = yield* inTurn(checkedSources, ({ resources: own, ownerGraph, inventory }) =>
    gather(own, (resource) => {
      const ownership = ownerGraph.get(resource);
      return ownership ? [toReportResource(resource, ownership, inventory)] : [];
    }),
  );
  const resources = listed.flat();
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

export function reportOn(...given: Parameters<typeof reportingOn>): Report {
  return finish(reportingOn(...given));
}

/** It also says how far each source can go today, and gives each team its verdict. */
function* reportingOnAll(
  checkedSources: CheckedSource[],
  options: UpgradeOptions,
  operators: Checkers,
): Work<Report> {
  const report = yield* reportingOn(checkedSources, options, operators);
  const reachable = yield* inTurn(checkedSources, function* (checked, index) {
    return unlessUnread(yield* findingReachable(checked), checked, report.sources[index]?.read.accepted);
  });
  const teamLabel = checkedSources.find(({ inventory }) => inventory.teams)?.inventory.teams?.label;
  return withTeams({
    ...report,
    sources: report.sources.map((source, index) => ({ ...source, reachable: reachable[index] })),
    ...(teamLabel && { teamLabel }),
  });
}

export function reportOnAll(...given: Parameters<typeof reportingOnAll>): Report {
  return finish(reportingOnAll(...given));
}

export function* buildingReport(
  inventories: Inventory[],
  options: UpgradeOptions,
  operators: Checkers,
): Work<Report> {
  const checkedSources = yield* inTurn(inventories, (inventory) =>
    checkingSource(inventory, options, operators),
  );
  return yield* reportingOnAll(checkedSources, options, operators);
}

export function buildReport(...given: Parameters<typeof buildingReport>): Report {
  return finish(buildingReport(...given));
}
