import { adviceOf, describeNote } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import { describeManagedBy, displayName, displayNameAndPlace } from '../model/names';
import type { Report, ReportResource } from '../model/report';
import { describeCover, severityAndStatus } from './words/gate';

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

/** Empty for a finding without a note. */
export function noteWithLink(finding: Finding): string {
  return [describeNote(finding), finding.note?.link].filter(Boolean).join(' ');
}

/** All there is to say of one finding, for a format whose readers see each by itself. */
export function findingLines(finding: Finding, { nameOf, resourceOf }: Subjects): string[] {
  const { message, waiver, note, evidence, commands } = finding;
  const managedBy = resourceOf(finding)?.producer;
  return [
    `${severityAndStatus(finding)}: ${nameOf(finding)}: ${message}`,
    ...(waiver ? [describeCover(waiver)] : []),
    ...(note ? [['Note:', noteWithLink(finding)].filter(Boolean).join(' ')] : []),
    ...(managedBy ? [`Managed by: ${describeManagedBy(managedBy)}`] : []),
    `Evidence: ${evidence}`,
    `Fix: ${adviceOf(finding)}`,
    ...commands.flatMap((command) => command.split('\n')),
  ];
}
