import { describeFindings, releaseName } from '../engine/finding-words';
import { splitChartVersion } from '../model/charts';
import type { Finding } from '../model/finding';
import { managedByKey } from '../model/managed-by';
import { describeManagedBy } from '../model/names';
import type { Report, ReportResource } from '../model/report';
import { compareText } from '../model/util/collections';
import { listSome } from '../model/util/words';
import { finish, gather, gatherBy, type Work } from '../model/util/work';
import type { SharedReport } from './environments';
import { compareFixes, fixesOf, type Fix } from './fixes';
import type { SharedFinding } from './shared-findings';
import { subjectsOf, type Subjects } from './subjects';

export const GROUPINGS = ['producer', 'namespace', 'rule', 'release'] as const;

export type Grouping = (typeof GROUPINGS)[number];

const VERSIONS_SHOWN = 3;

export interface FindingGroup {
  /** Distinct within a report, and the same from run to run. */
  key: string;
  type: Grouping | 'installation';
  source: string;
  title: string;
  findings: Finding[];
  /** Only where the group is a part of what its title names: the findings of all of that. */
  whole?: Finding[];
  /** The most urgent first. */
  fixes: Fix[];
}

interface Place extends Pick<FindingGroup, 'type' | 'title'> {
  identity: string;
  /** Its name within a sentence, where that is not its title. */
  name?: string;
  chartVersion?: string;
}

function namespacePlace(namespace: string | null): Place {
  const identity = JSON.stringify(['namespace', namespace]);
  return namespace === null
    ? { type: 'namespace', identity, title: 'No namespace set', name: 'what sets no namespace' }
    : { type: 'namespace', identity, title: `Namespace ${namespace}`, name: `namespace ${namespace}` };
}

function filePlace(file: string, type: Grouping): Place {
  return { type, identity: JSON.stringify(['file', file]), title: `File ${file}`, name: `file ${file}` };
}

function placeOf(
  { rule, release, operator, location }: Finding,
  resource: ReportResource | undefined,
  by: Grouping,
): Place {
  if (by === 'rule') return { type: by, identity: rule, title: `Rule ${rule}` };
  if (by === 'release') {
    const name = release && releaseName({ release, operator });
    return { type: by, identity: name ?? '', title: name ? `Release ${name}` : 'Tied to no release' };
  }
  if (!resource && location) return { type: by, identity: 'references', title: 'References in files' };
  if (!resource) return { type: 'installation', identity: 'installation', title: 'Installation' };
  if (by === 'namespace' || !resource.producer) return namespacePlace(resource.namespace);
  const { unversioned, chartVersion } = splitChartVersion(resource.producer);
  return {
    type: by,
    identity: managedByKey(unversioned),
    title: describeManagedBy(unversioned),
    chartVersion,
  };
}

interface Placed {
  finding: SharedFinding;
  /** Where it is listed. Where the environments place it apart, its file is what they share. */
  place: Place;
  /** Every place whose title is true of it. */
  within: Place[];
}

function placed(finding: SharedFinding, { resourceOf, resourcesOf }: Subjects, by: Grouping): Placed {
  const own = placeOf(finding, resourceOf(finding), by);
  const all = (finding.copies ?? [finding]).map((copy) => placeOf(copy, resourceOf(copy), by));
  const file = finding.location && filePlace(finding.location.file, by);
  const isApart = all.some(({ identity }) => identity !== own.identity);
  const namespaces = resourcesOf(finding).map(({ namespace }) => namespacePlace(namespace));
  return {
    finding,
    place: isApart && file ? file : own,
    within: [...all, ...namespaces, ...(file ? [file] : [])],
  };
}

function keyOf({ source, copies }: SharedFinding, { identity }: Place): string {
  return JSON.stringify([copies ? null : source, identity]);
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
function* groupingFindings(
  report: Pick<SharedReport, 'findings' | 'resources' | 'sources'>,
  by: Grouping,
): Work<FindingGroup[]> {
  const subjects = subjectsOf(report);
  const all = yield* gather(report.findings, (finding) => [placed(finding, subjects, by)]);
  const named = yield* gatherBy(
    yield* gather(all, ({ finding, within }) => within.map((place) => ({ finding, place }))),
    ({ finding, place }) => keyOf(finding, place),
  );
  const byPlace = yield* gatherBy(all, ({ finding, place }) => keyOf(finding, place));
  const groups = yield* gather(byPlace, ([key, members]): FindingGroup[] => {
    const [{ finding, place }] = members;
    const { source } = finding;
    const findings = members.map((member) => member.finding);
    const everywhere = named.get(key) ?? [];
    const whole = [...new Set(everywhere.map((member) => member.finding))];
    const isPart = whole.length > findings.length;
    const versions = [...new Set(everywhere.flatMap((member) => member.place.chartVersion ?? []))].sort();
    const title = [
      report.sources.length > 1 && !finding.copies && `${source}:`,
      isPart ? `Part of ${place.name ?? place.title}` : place.title,
      versions.length > 0 && `(${listSome(versions, VERSIONS_SHOWN)})`,
    ]
      .filter(Boolean)
      .join(' ');
    return [
      {
        key,
        type: place.type,
        source,
        title,
        findings,
        ...(isPart && { whole }),
        fixes: fixesOf(findings),
      },
    ];
  });
  return groups.sort(compareGroups);
}

export function groupFindings(...given: Parameters<typeof groupingFindings>): FindingGroup[] {
  return finish(groupingFindings(...given));
}

export type Section = Pick<FindingGroup, 'title' | 'findings' | 'whole' | 'fixes'>;

/** Empty unless the group is a part of what it names. */
export function describeWhole({ whole }: Section): string {
  return whole ? `With what is under other headings, it has ${describeFindings(whole)}.` : '';
}

/** For reading: infos would repeat in every group and bury the rest, so they follow under one title. */
export function* groupWithNotesApart(report: Report, by: Grouping): Work<Section[]> {
  const infos = report.findings.filter(({ severity }) => severity === 'info');
  const others = report.findings.filter(({ severity }) => severity !== 'info');
  return [
    ...(yield* groupingFindings({ ...report, findings: others }, by)),
    ...(infos.length > 0 ? [{ title: 'For information', findings: infos, fixes: fixesOf(infos) }] : []),
  ];
}
