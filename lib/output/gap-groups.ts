import type { ReportGap } from '../model/report';
import { groupBy } from '../model/util/collections';

export interface GapGroup extends Omit<ReportGap, 'subject'> {
  subjects: string[];
}

/** A missing permission leaves hundreds of kinds not checked for the same reason. */
export function groupGaps(gaps: ReportGap[]): GapGroup[] {
  const groups = groupBy(gaps, ({ source, reason, message }) => JSON.stringify([source, reason, message]));
  return [...groups.values()].map((members) => {
    const [{ source, reason, message }] = members;
    return { source, reason, message, subjects: members.map(({ subject }) => subject) };
  });
}
