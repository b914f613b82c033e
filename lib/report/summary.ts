import { groupBy } from '../shared/collections';
import type { Finding, ReportGap, Severity, Verdict } from './types';

export type SeverityCounts = Record<Severity, number>;

export const VERDICT_MEANINGS: Record<Verdict, string> = {
  ready: 'Everything was read, and nothing blocks.',
  incomplete: 'No blocker was found, but not everything could be read or judged.',
  blocked: 'At least one resource breaks at or before the target.',
};

export function countSeverities(findings: Finding[]): SeverityCounts {
  const counts = { blocker: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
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
