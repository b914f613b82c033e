import { chunk, partition } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import type { Report } from '../model/report';
import { describeUses } from '../model/unread-source';
import { groupBy } from '../model/util/collections';
import { count } from '../model/util/words';
import type { ReportWaiver } from '../model/waiver';
import { hasEnvironments, shareAcrossEnvironments, sharedNotices, type SharedReport } from './environments';
import { fit, type Sized } from './fit';
import { groupGaps, labelledGaps } from './gap-groups';
import { countedGroups, findingBlocks, groupEntries, leftOut, mostUrgentFirst } from './markdown-findings';
import { bullets, code, fenced, text } from './markdown-text';
import type { FormatOptions } from './options';
import type { Pieces } from './pieces';
import { HOW_TO_ACCEPT, linesToAccept } from './unread-sources';
import { describeGate, describeWaiver } from './words/gate';
import { describeReading, figures, headline } from './words/opening';
import { bySource, describeRead, describeUpgrade, explainVerdict } from './words/summary';

/** A comment holds 65,536 characters. The rest is for the summary, the headings and whatever a job adds. */
const ROOM_IN_A_COMMENT = 60_000;
/** Of that, the groups' counts take what they need, up to this. */
const ROOM_FOR_COUNTS = 50_000;
const SUBJECTS_PER_LINE = 25;
const WAIVER_STATES: ReportWaiver['state'][] = ['expired', 'active', 'unused'];

interface Line extends Sized {
  markdown: string;
  /** How many unchecked items, waivers or sources it stands for. */
  amount: number;
}

function line(markdown: string, amount = 1): Line {
  return { markdown, amount, size: `- ${markdown}\n`.length };
}

function sourceLines(report: Report): Line[] {
  const isRepository = hasEnvironments(report);
  const lines = bySource(report).map(({ source, ...checked }) => {
    const { name, verdict, read, notices } = source;
    const share =
      report.sources.length > 1
        ? `: ${verdict}. ${figures({ ...checked, filter: report.filter })}. Read ${describeRead(isRepository ? { ...read, otherObjects: 0 } : read)}`
        : '';
    const facts = [`${describeUpgrade(source)}${share}.`, ...(isRepository ? [] : notices)];
    return line(`${code(name)}: ${text(facts.join(' '))}`);
  });
  const notices = isRepository ? sharedNotices(report).map((notice) => line(text(notice), 0)) : [];
  return [...lines, ...notices];
}

function gapLines(report: SharedReport, isComment: boolean): Line[] {
  const [unread, gaps] = partition(labelledGaps(report), ({ advice }) => advice !== undefined);
  const failures = groupGaps(gaps).flatMap(({ source, subjects, message }) =>
    chunk(subjects, SUBJECTS_PER_LINE).map((some) =>
      line(`${source && `${code(source)}: `}${some.map(code).join(', ')}: ${text(message)}`, some.length),
    ),
  );
  const sources = [...groupBy(unread, ({ advice = '' }) => advice)].flatMap(([advice, own]) =>
    chunk(own, SUBJECTS_PER_LINE).map((some) => {
      const items = some.map(
        ({ subject, uses = [], source }) =>
          `  - ${code(subject)}: ${text(`${isComment ? describeUses(uses) : uses.join(', ')}${source && `, in ${source}`}`)}`,
      );
      return line([`Not read. ${text(advice)}`, ...items].join('\n'), some.length);
    }),
  );
  return [...failures, ...sources];
}

/** Shown whole or not at all. */
function acceptBlocks(report: Report): Line[] {
  const lines = linesToAccept(report);
  return lines.length > 0 ? [line(`${text(HOW_TO_ACCEPT)}\n\n${fenced('yaml', lines)}`)] : [];
}

/** It holds no words of a user's but a team's name, so its length is bounded and it is never cut. */
function summaryBlocks(report: Report): string[] {
  const waivers = WAIVER_STATES.flatMap((state) => {
    const amount = report.waivers.filter((waiver) => waiver.state === state).length;
    return amount > 0 ? count(amount, `${state} waiver`) : [];
  });
  return [
    `## ${text(headline(report))}`,
    `**${[figures(report), ...waivers].join(', ')}.** ${explainVerdict(report)}`,
    report.team?.summary ?? '',
    describeGate(report) ?? '',
    describeReading(report),
  ];
}

function listBlocks(
  heading: string,
  noun: string,
  lines: Line[],
  isKept: (item: Sized) => boolean,
): string[] {
  if (lines.length === 0) return [];
  const missing = sumBy(lines, (entry) => (isKept(entry) ? 0 : entry.amount));
  return [
    heading,
    bullets(lines.filter(isKept).map(({ markdown }) => markdown)),
    missing > 0 ? leftOut(count(missing, noun)) : '',
  ];
}

function* write(whole: Report, { groupBy: by = 'producer' }: FormatOptions, isComment: boolean): Pieces {
  const report = shareAcrossEnvironments(whole);
  const sources = sourceLines(whole);
  const toAccept = acceptBlocks(report);
  const gaps = gapLines(report, isComment);
  const waivers = report.waivers
    .toSorted((left, right) => WAIVER_STATES.indexOf(left.state) - WAIVER_STATES.indexOf(right.state))
    .map((waiver) => line(text(describeWaiver(waiver))));
  const groups = yield* groupEntries(report, by, isComment);

  const counted = countedGroups(groups, isComment ? ROOM_FOR_COUNTS : Infinity);
  const room = isComment ? ROOM_IN_A_COMMENT - sumBy(counted, ({ size }) => size) : Infinity;
  const kept = new Set([
    ...counted,
    ...fit([sources, gaps, toAccept, waivers, mostUrgentFirst(counted)], room),
  ]);
  const isKept = (item: Sized): boolean => kept.has(item);
  const blocks = [
    ...summaryBlocks(report),
    ...listBlocks('', 'source', sources, isKept),
    ...findingBlocks(groups, isKept),
    ...listBlocks('### Not checked', 'unchecked item', gaps, isKept),
    ...toAccept.filter(isKept).map(({ markdown }) => markdown),
    ...listBlocks('### Waivers', 'waiver', waivers, isKept),
    groups.length > 0 ? `${code('aso-ready explain RULE')} gives the reason for a finding.` : '',
  ].filter(Boolean);
  for (const [index, block] of blocks.entries()) yield `${index > 0 ? '\n' : ''}${block}\n`;
}

export function formatMarkdown(report: Report, options: FormatOptions = {}): Pieces {
  return write(report, options, false);
}

/** Markdown that is cut to fit a pull-request comment. */
export function formatComment(report: Report, options: FormatOptions = {}): Pieces {
  return write(report, options, true);
}
