import { adviceOf, describeNote } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import { describeManagedBy } from '../model/names';
import type { Subjects } from './subjects';
import { describeCover, severityAndStatus } from './words/gate';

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
