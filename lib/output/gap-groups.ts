import type { ReportGap } from '../model/report';
import { groupBy } from '../model/util/collections';
import { listSome } from '../model/util/words';
import { describeSources, sourcesOf, type SharedReport } from './environments';

export const SUBJECTS_SHOWN = 10;

const AS_BEFORE = 'It was so before this change, and passes.';

type Stated<Reason> = Omit<ReportGap, 'reason'> & { reason: Reason };
export type GapGroup<Reason = ReportGap['reason']> = Omit<Stated<Reason>, 'subject'> & { subjects: string[] };

/** A missing permission leaves hundreds of kinds not checked for the same reason. */
export function groupGaps<Reason>(gaps: Stated<Reason>[]): GapGroup<Reason>[] {
  const groups = groupBy(gaps, ({ source, reason, message }) => JSON.stringify([source, reason, message]));
  return [...groups.values()].map((members) => {
    const [{ source, reason, message }] = members;
    return { source, reason, message, subjects: members.map(({ subject }) => subject) };
  });
}

export function describeGapGroup({ reason, subjects, message }: GapGroup<string>): string {
  return `${reason}: ${listSome(subjects, SUBJECTS_SHOWN)}: ${message}`;
}

/** With the words for its environments as each one's source. Empty where there is only one. */
export function labelledGaps(report: SharedReport): ReportGap[] {
  return report.gaps.map((gap) => ({
    ...gap,
    source: describeSources(sourcesOf(gap), report),
    ...(gap.isNew === false && {
      message: `${AS_BEFORE} ${gap.message}`,
      advice: gap.advice && `${AS_BEFORE} ${gap.advice}`,
    }),
  }));
}
