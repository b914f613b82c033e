import type { Finding } from '../model/finding';
import { displayName, displayNameAndPlace } from '../model/names';
import type { Report, ReportResource } from '../model/report';

/** What findings are about. */
export interface Subjects {
  resourceOf: (finding: Finding) => ReportResource | undefined;
  nameOf: (finding: Finding) => string;
  /** With the file, and the line of the field. */
  nameAndPlaceOf: (finding: Finding) => string;
}

export function subjectsOf({ resources }: Pick<Report, 'resources'>): Subjects {
  const byId = new Map(resources.map((resource) => [resource.id, resource]));
  const resourceOf: Subjects['resourceOf'] = (finding) => byId.get(finding.resource ?? '');

  function nameOf(finding: Finding): string {
    const resource = resourceOf(finding);
    return resource ? displayName(resource) : (finding.subject ?? 'Installation');
  }

  function nameAndPlaceOf(finding: Finding): string {
    const resource = resourceOf(finding);
    const { location } = finding;
    if (resource) return displayNameAndPlace({ ...resource, location: location ?? resource.location });
    return location ? `${location.file}:${location.line}` : nameOf(finding);
  }

  return { resourceOf, nameOf, nameAndPlaceOf };
}
