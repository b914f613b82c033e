import { adviceOf } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import { describeManagedBy } from '../model/names';
import { inEnvironments, type Subjects } from './subjects';
import { describeCover } from './words/gate';
import { labelOf } from './words/opening';

/** All there is to say of one finding, for a format whose readers see each by itself. */
export function findingLines(finding: Finding, subjects: Subjects): string[] {
  const { message, waiver, note, evidence, commands } = finding;
  const managers = new Set(
    subjects.resourcesOf(finding).flatMap(({ producer }) => (producer ? describeManagedBy(producer) : [])),
  );
  return [
    `${labelOf(finding)}: ${subjects.nameOf(finding)}${inEnvironments(finding, subjects)}: ${message}`,
    ...(waiver ? [describeCover(waiver)] : []),
    `Fix: ${adviceOf(finding)}`,
    ...commands.flatMap((command) => command.split('\n')),
    ...(managers.size > 0 ? [`Managed by: ${[...managers].join(', ')}`] : []),
    `Evidence: ${evidence}`,
    ...(note?.link ? [`Upstream: ${note.link}`] : []),
  ];
}
