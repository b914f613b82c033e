import { describeFindings } from '../engine/finding-words';
import type { Report, ReportSource } from '../model/report';
import { groupBy } from '../model/util/collections';
import { count } from '../model/util/words';
import type { ReportWaiver } from '../model/waiver';
import { fit, type Sized } from './fit';
import { groupGaps } from './gap-groups';
import { fixEntries, type FixEntry } from './markdown-findings';
import { bullets, code, text } from './markdown-text';
import type { FormatOptions } from './options';
import { describeGate, describeWaiver } from './words/gate';
import { describeRead, describeUpgrade, explainVerdict, verdictFigures } from './words/summary';

/** A comment holds 65,536 characters. The rest is for the summary, the headings and whatever a job adds. */
const ROOM_FOR_DETAILS = 60_000;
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

function sourceLine(source: ReportSource, { sources }: Report): Line {
  const { name, verdict, read, notices } = source;
  const share = sources.length > 1 ? `: ${verdict}. Read ${describeRead(read)}` : '';
  const facts = [`${describeUpgrade(source)}${share}.`, ...notices];
  return line(`${code(name)}: ${text(facts.join(' '))}`);
}

function gapLines({ gaps, sources }: Report): Line[] {
  return groupGaps(gaps).flatMap(({ source, reason, subjects, message }) =>
    [...groupBy(subjects.entries(), ([index]) => Math.floor(index / SUBJECTS_PER_LINE)).values()].map(
      (some) => {
        const names = some.map(([, subject]) => code(subject)).join(', ');
        return line(
          `${sources.length > 1 ? `${code(source)}: ` : ''}${reason}: ${names}: ${text(message)}`,
          some.length,
        );
      },
    ),
  );
}

function totalRead({ sources }: Report): ReportSource['read'] {
  const sum = (key: 'files' | 'documents' | 'resources'): number | null =>
    sources.reduce<number | null>(
      (total, { read }) => (read[key] === null ? total : (total ?? 0) + read[key]),
      null,
    );
  const otherObjects = sources.reduce((total, { read }) => total + (read.otherObjects ?? 0), 0);
  return { files: sum('files'), documents: sum('documents'), resources: sum('resources') ?? 0, otherObjects };
}

/** It holds no words of a user's, so its length is bounded and it is never cut. */
function summaryBlocks(report: Report): string[] {
  const waivers = WAIVER_STATES.flatMap((state) => {
    const amount = report.waivers.filter((waiver) => waiver.state === state).length;
    return amount > 0 ? count(amount, `${state} waiver`) : [];
  });
  return [
    `## ASO upgrade: ${report.verdict}`,
    `**${[...verdictFigures(report), ...waivers].join(', ')}.** ${explainVerdict(report)} Read ${describeRead(totalRead(report))}.`,
    describeGate(report) ?? '',
  ];
}

function leftOut(what: string): string {
  return `**Left out to fit a comment: ${what}.** ${code('-o html')} and ${code('-o json')} have everything.`;
}

function listBlocks(heading: string, noun: string, lines: Line[], kept: Set<Sized>): string[] {
  if (lines.length === 0) return [];
  const missing = lines.reduce((sum, entry) => sum + (kept.has(entry) ? 0 : entry.amount), 0);
  return [
    heading,
    bullets(lines.filter((entry) => kept.has(entry)).map(({ markdown }) => markdown)),
    missing > 0 ? leftOut(count(missing, noun)) : '',
  ];
}

function findingBlocks(entries: FixEntry[], kept: Set<Sized>): string[] {
  const missing = entries.flatMap((entry) => (kept.has(entry) ? [] : entry.fix.findings));
  const sections = groupBy(
    entries.filter((entry) => kept.has(entry)),
    ({ heading }) => heading,
  );
  return [
    ...[...sections]
      .sort(([left], [right]) => left.position - right.position)
      .flatMap(([heading, shown]) => [heading, ...shown].map(({ markdown }) => markdown)),
    missing.length > 0 ? leftOut(describeFindings(missing)) : '',
  ];
}

export function formatMarkdown(report: Report, options: FormatOptions = {}): string {
  const sources = report.sources.map((source) => sourceLine(source, report));
  const gaps = gapLines(report);
  const waivers = report.waivers
    .toSorted((left, right) => WAIVER_STATES.indexOf(left.state) - WAIVER_STATES.indexOf(right.state))
    .map((waiver) => line(text(describeWaiver(waiver))));
  const fixes = fixEntries(report, options.groupBy ?? 'producer');
  const kept = fit([sources, gaps, waivers, fixes], ROOM_FOR_DETAILS);
  const blocks = [
    ...summaryBlocks(report),
    ...listBlocks('', 'source', sources, kept),
    ...listBlocks('### Not checked', 'unchecked item', gaps, kept),
    ...listBlocks('### Waivers', 'waiver', waivers, kept),
    ...findingBlocks(fixes, kept),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
