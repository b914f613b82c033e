import { releaseName } from '../engine/finding-words';
import { splitChartVersion } from '../model/charts';
import type { Finding } from '../model/finding';
import { managedByKey } from '../model/managed-by';
import { describeManagedBy } from '../model/names';
import type { Report, ReportResource } from '../model/report';
import { compareText, groupBy } from '../model/util/collections';
import { listSome } from '../model/util/words';
import type { SharedReport } from './environments';
import { compareFixes, fixesOf, type Fix } from './fixes';
import type { SharedFinding } from './shared-findings';
import { subjectsOf, type Subjects } from './subjects';

export const GROUPINGS = ['producer', 'namespace', 'rule', 'release'] as const;

export type Grouping = (typeof GROUPINGS)[number];

const VERSIONS_SHOWN = 3;

interface FindingGroup {
  /** Distinct within a report, and the same from run to run. */
  key: string;
  type: Grouping | 'installation';
  source: string;
  title: string;
  findings: Finding[];
  /** The most urgent first. */
  fixes: Fix[];
}

interface Place extends Pick<FindingGroup, 'type' | 'title'> {
  identity: string | null;
  chartVersion?: string;
}

function placeOf(
  { rule, release, operator, location }: Finding,
  resource: ReportResource | undefined,
  by: Grouping,
): Place {
  if (by === 'rule') return { type: by, identity: rule, title: `Rule ${rule}` };
  if (by === 'release') {
    const name = release && releaseName({ release, operator });
    return { type: by, identity: name, title: name ? `Release ${name}` : 'No release' };
  }
  if (!resource && location) return { type: by, identity: '', title: 'References in files' };
  if (!resource) return { type: 'installation', identity: null, title: 'Installation' };
  const { producer, namespace } = resource;
  if (by === 'producer' && producer) {
    const { unversioned, chartVersion } = splitChartVersion(producer);
    const title = describeManagedBy(unversioned);
    return { type: by, identity: managedByKey(unversioned), title, chartVersion };
  }
  const title = namespace === null ? 'No namespace' : `Namespace ${namespace}`;
  return { type: 'namespace', identity: namespace, title };
}

/** Where the environments place a finding apart, its file is what they share. */
function sharedPlaceOf(finding: SharedFinding, { resourceOf }: Subjects, by: Grouping): Place {
  const own = placeOf(finding, resourceOf(finding), by);
  const isApart = finding.copies?.some(
    (copy) => placeOf(copy, resourceOf(copy), by).identity !== own.identity,
  );
  const file = isApart && finding.location?.file;
  return file ? { type: by, identity: file, title: `File ${file}` } : own;
}

function compareGroups(left: FindingGroup, right: FindingGroup): number {
  const [[leftFix], [rightFix]] = [left.fixes, right.fixes];
  return (
    Number(right.type === 'installation') - Number(left.type === 'installation') ||
    (leftFix && rightFix ? compareFixes(leftFix, rightFix) : 0) ||
    compareText(left.key, right.key)
  );
}

/** Each finding is in one group. The installation comes first, then the group with the most urgent fix. */
export function groupFindings(
  report: Pick<SharedReport, 'findings' | 'resources' | 'sources'>,
  by: Grouping,
): FindingGroup[] {
  const subjects = subjectsOf(report);
  const placed = report.findings.map((finding) => ({
    finding,
    ...sharedPlaceOf(finding, subjects, by),
  }));
  const groups = groupBy(placed, ({ finding, type, identity }) =>
    JSON.stringify([finding.copies ? null : finding.source, type, identity]),
  );
  return [...groups]
    .map(([key, members]): FindingGroup => {
      const [{ type, title, finding }] = members;
      const { source } = finding;
      const findings = members.map((member) => member.finding);
      const versions = [...new Set(members.flatMap(({ chartVersion }) => chartVersion ?? []))].sort();
      const prefix = report.sources.length > 1 && !finding.copies ? `${source}: ` : '';
      const suffix = versions.length > 0 ? ` (${listSome(versions, VERSIONS_SHOWN)})` : '';
      return { key, type, source, title: `${prefix}${title}${suffix}`, findings, fixes: fixesOf(findings) };
    })
    .sort(compareGroups);
}

/** For reading: infos would repeat in every group and bury the rest, so they follow under one title. */
export function groupWithNotesApart(
  report: Report,
  by: Grouping,
): Pick<FindingGroup, 'title' | 'findings' | 'fixes'>[] {
  const infos = report.findings.filter(({ severity }) => severity === 'info');
  const others = report.findings.filter(({ severity }) => severity !== 'info');
  return [
    ...groupFindings({ ...report, findings: others }, by),
    ...(infos.length > 0 ? [{ title: 'For information', findings: infos, fixes: fixesOf(infos) }] : []),
  ];
}
