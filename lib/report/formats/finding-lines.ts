import { describeProducer } from '../../inventory/names';
import { adviceOf, describeNote } from '../finding-words';
import { describeCover, severityAndStatus } from '../gate-words';
import type { Subjects } from '../subjects';
import type { Finding } from '../types';

/** Empty for a finding without a note. */
export function noteWithLink(finding: Finding): string {
  return [describeNote(finding), finding.note?.link].filter(Boolean).join(' ');
}

/** All there is to say of one finding, for a format whose readers see each by itself. */
export function findingLines(finding: Finding, { nameOf, resourceOf }: Subjects): string[] {
  const { message, waiver, note, evidence, commands } = finding;
  const producer = resourceOf(finding)?.producer;
  return [
    `${severityAndStatus(finding)}: ${nameOf(finding)}: ${message}`,
    ...(waiver ? [describeCover(waiver)] : []),
    ...(note ? [['Note:', noteWithLink(finding)].filter(Boolean).join(' ')] : []),
    ...(producer ? [`Producer: ${describeProducer(producer)}`] : []),
    `Evidence: ${evidence}`,
    `Remedy: ${adviceOf(finding)}`,
    ...commands.flatMap((command) => command.split('\n')),
  ];
}
