import { groupBy } from '../shared/collections';
import { count } from '../shared/words';
import type { Finding, ReportGap, ReportReach, Severity, Verdict } from './types';

export type SeverityCounts = Record<Severity, number>;

export const VERDICT_MEANINGS: Record<Verdict, string> = {
  ready: 'Everything was read, and nothing blocks.',
  incomplete: 'No blocker was found, but not everything could be read or judged.',
  blocked: 'Something breaks at or before the target.',
};

export function countSeverities(findings: Finding[]): SeverityCounts {
  const counts = { blocker: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** A finding's remedy without its commands, for an output that shows those apart. */
export function adviceOf({ remedy, commands }: Finding): string {
  return remedy.slice(
    0,
    remedy.length - commands.reduce((length, command) => length + command.length + 1, 0),
  );
}

export function describeNote({ note }: Finding): string {
  return [
    note?.category && `${note.category}:`,
    note?.summary,
    note?.documented === false && "Upstream's breaking-changes pages do not mention this.",
  ]
    .filter(Boolean)
    .join(' ');
}

/** Completes "Deleting it …". */
export function describeReach({ resources, unread }: ReportReach): string {
  const collected = resources.filter((resource) => resource.collected);
  const exports = collected.flatMap((resource) => resource.exports);
  const lost = resources.filter(({ azure }) => azure !== 'kept');
  const more = unread.length > 0 ? `, and perhaps more, since ${unread.join(', ')} could not be listed` : '';
  return `takes ${count(collected.length, 'object')} and ${count(exports.length, 'export')} out of the cluster, and ${count(lost.length, 'resource')} out of Azure${more}`;
}

export interface GapGroup extends Omit<ReportGap, 'subject'> {
  subjects: string[];
}

/** A missing permission makes the same gap for hundreds of kinds. */
export function groupGaps(gaps: ReportGap[]): GapGroup[] {
  const groups = groupBy(gaps, ({ source, reason, message }) => JSON.stringify([source, reason, message]));
  return [...groups.values()].map((members) => {
    const [{ source, reason, message }] = members;
    return { source, reason, message, subjects: members.map(({ subject }) => subject) };
  });
}
