import manifest from '../../../package.json' with { type: 'json' };
import type { Catalogue } from '../../catalogue/catalogue';
import type { Inventory } from '../../model/inventory';
import { groupBy } from '../../model/util/collections';
import { assess, type Assessment } from '../check';
import { newestReachable } from './reachable';
import { reportOnSource, verdictOf } from './source-report';
import { REPORT_SCHEMA_VERSION, type Report } from '../../model/report';
import type { Choice } from '../../model/options';
import { uncheckedKeywordGaps } from './unchecked-gaps';
import { applyWaivers } from './waivers';

export function reportOn(assessments: Assessment[], choice: Choice, catalogue: Catalogue): Report {
  const parts = assessments.map((assessment) => reportOnSource(assessment, choice));
  const resources = parts.flatMap((part) => part.resources);
  const { findings, waivers } = applyWaivers(
    { findings: parts.flatMap((part) => part.findings), resources },
    choice.waivers,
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
    releases: catalogue.releases,
    waivers,
    tool: { name: manifest.name, version: manifest.version },
  };
}

export function buildReport(inventories: Inventory[], choice: Choice, catalogue: Catalogue): Report {
  const assessments = inventories.map((inventory) => assess(inventory, choice, catalogue));
  const report = reportOn(assessments, choice, catalogue);
  if (assessments.length < 2) return report;
  const reachable = assessments.map((assessment) => newestReachable(assessment));
  return {
    ...report,
    sources: report.sources.map((source, index) => ({ ...source, reachable: reachable[index] })),
  };
}
