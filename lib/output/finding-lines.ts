import { describeProducer } from '../model/names';
import { adviceOf, describeNote } from '../engine/finding-words';
import { describeCover, severityAndStatus } from './words/gate';
import type { Subjects } from './subjects';
import type { Finding } from '../model/report';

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
