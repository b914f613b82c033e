import { partition } from 'es-toolkit/array';
import type { Report, ReportGap } from '../../model/report';
import { describeUses } from '../../model/unread-source';
import { groupBy } from '../../model/util/collections';
import { count, listSome } from '../../model/util/words';
import { sharedNotices, type SharedReport } from '../environments';
import { groupGaps, labelledGaps, SUBJECTS_SHOWN } from '../gap-groups';
import { HOW_TO_ACCEPT, linesToAccept } from '../unread-sources';
import { describeWaiver } from '../words/gate';
import { dateOf, describeTime } from '../words/opening';
import { describeRead, totalRead } from '../words/summary';
import { countSources } from './answer';
import { whole, type Paragraph } from './screen';

const MARK = '? ';

function some(lines: Paragraph[], limit: number): Paragraph[] {
  if (lines.length <= limit) return lines;
  return [...lines.slice(0, limit), { lead: '  ', text: `and ${lines.length - limit} more (--verbose)` }];
}

function gapLines(gaps: ReportGap[], limit: number): Paragraph[] {
  const lines = groupGaps(gaps).map(({ source, reason, subjects, message }) => ({
    lead: MARK,
    text: `Not checked${source && ` in ${source}`}: ${listSome(subjects.map(whole), limit)}: ${message} [${reason}]`,
  }));
  return some(lines, limit);
}

/** A row for each, under the advice that they share. */
function unreadLines(gaps: ReportGap[], limit: number): Paragraph[] {
  return [...groupBy(gaps, ({ advice }) => advice)].flatMap(([advice, own]) => [
    { lead: MARK, text: `Not checked: ${count(own.length, 'source')}. ${advice} [${own[0].reason}]` },
    ...some(
      own.map(({ subject, uses = [], source }) => ({
        lead: '  ',
        text: `${whole(subject)}  ${describeUses(uses)}${source && `, in ${source}`}`,
      })),
      limit,
    ),
  ]);
}

export function notChecked(report: SharedReport, isVerbose: boolean): Paragraph[] {
  const limit = isVerbose ? Infinity : SUBJECTS_SHOWN;
  const [unread, gaps] = partition(labelledGaps(report), ({ advice }) => advice !== undefined);
  const toAccept = linesToAccept(report).map((line) => ({ text: whole(line) }));
  return [
    ...gapLines(gaps, limit),
    ...unreadLines(unread, limit),
    ...(toAccept.length > 0 ? [{ text: HOW_TO_ACCEPT }, ...toAccept] : []),
  ];
}

/** Those at work come last, since they need nothing done. */
export function waiverLines({ waivers }: Report, isVerbose: boolean): Paragraph[] {
  const shown = partition(waivers, ({ state }) => state !== 'active').flat();
  const lines = shown.map((waiver) => ({ lead: 'Waiver: ', text: describeWaiver(waiver) }));
  return some(lines, isVerbose ? Infinity : SUBJECTS_SHOWN);
}

/** What was read and when, and what the verdict does not speak of. */
export function scopeLines(report: Report): Paragraph[] {
  const { sources, filter } = report;
  const [first] = sources;
  if (!first) return [];
  const from = sources.length > 1 ? countSources(report) : first.name;
  const read = `Read ${from} on ${describeTime(dateOf(report))}: ${describeRead(totalRead(report))}.`;
  const notices = sharedNotices(report).filter((notice) => notice !== filter?.summary);
  return (notices.length > 1 ? [read, ...notices] : [[read, ...notices].join(' ')]).map((text) => ({
    text,
    style: 'dim',
  }));
}
