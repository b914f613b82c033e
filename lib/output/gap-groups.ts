import type { ReportGap } from '../model/report';
import { groupBy } from '../model/util/collections';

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
