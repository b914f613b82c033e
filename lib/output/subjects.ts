import { describeNote } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import { displayName } from '../model/names';
import type { Report, ReportResource } from '../model/report';
import { remember, uniqueBy } from '../model/util/collections';
import { listSome } from '../model/util/words';
import { describeSources, sourcesOf } from './environments';
import type { SharedFinding } from './shared-findings';

const NAMES_SHOWN = 2;

/** What findings are about. */
export interface Subjects {
  resourceOf: (finding: Finding) => ReportResource | undefined;
  /** Its resource in each environment. */
  resourcesOf: (finding: SharedFinding) => ReportResource[];
  nameOf: (finding: SharedFinding) => string;
  /** With the file, and the line of the field. */
  nameAndPlaceOf: (finding: SharedFinding) => string;
  /** Empty but for a repository with several. */
  environmentsOf: (finding: SharedFinding) => string;
}

// A format asks several times.
const indexById = remember((resources: ReportResource[]) => {
  const byId = new Map<string, ReportResource>();
  for (const resource of resources) byId.set(resource.id, resource);
  return byId;
});

export function subjectsOf(report: Pick<Report, 'resources' | 'sources'>): Subjects {
  const byId = indexById(report.resources);
  const resourceOf: Subjects['resourceOf'] = (finding) => byId.get(finding.resource ?? '');
  const resourcesOf: Subjects['resourcesOf'] = (finding) =>
    (finding.copies ?? [finding]).flatMap((copy) => resourceOf(copy) ?? []);

  function nameOf(finding: SharedFinding): string {
    const resources = uniqueBy(resourcesOf(finding), displayName);
    const [first] = resources;
    if (!first) return finding.subject ?? 'Installation';
    if (resources.length === 1) return displayName(first);
    // The namespace is an environment's own affair.
    return `${first.kind} ${listSome([...new Set(resources.map(({ name }) => name))], NAMES_SHOWN)}`;
  }

  function nameAndPlaceOf(finding: SharedFinding): string {
    const resource = resourceOf(finding);
    const location = finding.location ?? resource?.location;
    if (!location) return nameOf(finding);
    const place = `${location.file}:${location.line}`;
    return resource ? `${nameOf(finding)} (${place})` : place;
  }

  const environmentsOf: Subjects['environmentsOf'] = (finding) =>
    finding.copies ? describeSources(sourcesOf(finding), report) : '';

  return { resourceOf, resourcesOf, nameOf, nameAndPlaceOf, environmentsOf };
}

/** ` in dev, prod`, to follow a finding's name. */
export function inEnvironments(finding: SharedFinding, { environmentsOf }: Subjects): string {
  const environments = environmentsOf(finding);
  return environments && ` in ${environments}`;
}

/** Empty for a finding without a note. */
export function noteWithLink(finding: Finding): string {
  return [describeNote(finding), finding.note?.link].filter(Boolean).join(' ');
}
