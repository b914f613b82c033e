import { chunk, partition } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import { describeFindings, describeNote, timingOf } from '../engine/finding-words';
import type { Report } from '../model/report';
import { describeUses } from '../model/unread-source';
import { groupBy } from '../model/util/collections';
import { count, listSome } from '../model/util/words';
import type { ReportWaiver } from '../model/waiver';
import { hasEnvironments, shareAcrossEnvironments, sharedNotices, type SharedReport } from './environments';
import { fit, type Sized } from './fit';
import { compareFixes, describeProblem, type Fix } from './fixes';
import { groupGaps, labelledGaps } from './gap-groups';
import { groupWithNotesApart, type Grouping } from './grouping';
import { bullets, code, codeBlock, documentOf, fenced, text } from './markdown-text';
import type { FormatOptions } from './options';
import { inEnvironments, subjectsOf, type Subjects } from './subjects';
import { HOW_TO_ACCEPT, linesToAccept } from './unread-sources';
import { describeCover, describeGate, describeWaiver, severityAndStatus } from './words/gate';
import { describeRead, describeUpgrade, explainVerdict, totalRead, verdictFigures } from './words/summary';

/** A comment holds 65,536 characters. The rest is for the summary, the headings and whatever a job adds. */
const ROOM_FOR_DETAILS = 60_000;
const NAMES_SHOWN = 5;
const SUBJECTS_PER_LINE = 25;
const WAIVER_STATES: ReportWaiver['state'][] = ['expired', 'active', 'unused'];

/** A fix is shown whole or not at all, so that none loses its warnings. */
interface FixEntry extends Sized {
  fix: Fix;
  /** One object for all the entries under it. */
  heading: { markdown: string; position: number };
  markdown: string;
}

function factsOf({ findings }: Fix): string {
  return [code(findings[0].rule), ...timingOf(findings[0]), count(findings.length, 'finding')].join(' · ');
}

function fixMarkdown(fix: Fix, subjects: Subjects): string {
  const { findings, advice } = fix;
  const [first] = findings;
  const link = first.note?.link ? `([upstream](${first.note.link}))` : '';
  const note = [text(describeNote(first)), link].filter(Boolean).join(' ');
  const names = findings.map((finding) =>
    `${code(subjects.nameAndPlaceOf(finding))} ${text(inEnvironments(finding, subjects))}`.trimEnd(),
  );
  return [
    `**${severityAndStatus(first)}** · ${factsOf(fix)}`,
    text(describeProblem(fix)),
    bullets([
      `In: ${listSome(names, NAMES_SHOWN)}`,
      ...(first.waiver ? [text(describeCover(first.waiver))] : []),
      ...(note ? [`Note: ${note}`] : []),
      `Fix: ${text(advice)}`,
    ]),
    ...first.commands.map(codeBlock),
  ].join('\n\n');
}

function noteMarkdown(fix: Fix): string {
  return `- ${severityAndStatus(fix.findings[0])} · ${factsOf(fix)}: ${text(describeProblem(fix))}`;
}

/** The most urgent first. An info gets one line, without its fix. */
function fixEntries(report: Report, by: Grouping): FixEntry[] {
  const subjects = subjectsOf(report);
  return groupWithNotesApart(report, by)
    .flatMap(({ title, findings, fixes }, position) => {
      const heading = { markdown: `### ${text(title)}: ${describeFindings(findings)}`, position };
      return fixes.map((fix) => {
        const markdown = fix.findings[0].severity === 'info' ? noteMarkdown(fix) : fixMarkdown(fix, subjects);
        // Any one entry may be the only one that is kept under its heading.
        return { fix, heading, markdown, size: `${heading.markdown}\n\n${markdown}\n\n`.length };
      });
    })
    .sort((left, right) => compareFixes(left.fix, right.fix));
}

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
  const lines = report.sources.map((source) => {
    const { name, verdict, read, notices } = source;
    const share =
      report.sources.length > 1
        ? `: ${verdict}. Read ${describeRead(isRepository ? { ...read, otherObjects: 0 } : read)}`
        : '';
    const facts = [`${describeUpgrade(source)}${share}.`, ...(isRepository ? [] : notices)];
    return line(`${code(name)}: ${text(facts.join(' '))}`);
  });
  const notices = isRepository ? sharedNotices(report).map((notice) => line(text(notice), 0)) : [];
  return [...lines, ...notices];
}

function gapLines(report: SharedReport): Line[] {
  const [unread, gaps] = partition(labelledGaps(report), ({ advice }) => advice !== undefined);
  const failures = groupGaps(gaps).flatMap(({ source, reason, subjects, message }) =>
    chunk(subjects, SUBJECTS_PER_LINE).map((some) =>
      line(
        `${source && `${code(source)}: `}${reason}: ${some.map(code).join(', ')}: ${text(message)}`,
        some.length,
      ),
    ),
  );
  const sources = [...groupBy(unread, ({ advice = '' }) => advice)].flatMap(([advice, own]) =>
    chunk(own, SUBJECTS_PER_LINE).map((some) => {
      const items = some.map(
        ({ subject, uses = [], source }) =>
          `  - ${code(subject)}: ${text(`${describeUses(uses)}${source && `, in ${source}`}`)}`,
      );
      return line([`${own[0].reason}: ${text(advice)}`, ...items].join('\n'), some.length);
    }),
  );
  return [...failures, ...sources];
}

/** Shown whole or not at all. */
function acceptBlocks(report: Report): Line[] {
  const lines = linesToAccept(report);
  return lines.length > 0 ? [line(`${text(HOW_TO_ACCEPT)}\n\n${fenced('yaml', lines)}`)] : [];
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
  const missing = sumBy(lines, (entry) => (kept.has(entry) ? 0 : entry.amount));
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

export function formatMarkdown(whole: Report, options: FormatOptions = {}): string {
  const report = shareAcrossEnvironments(whole);
  const sources = sourceLines(report);
  const toAccept = acceptBlocks(report);
  const gaps = gapLines(report);
  const waivers = report.waivers
    .toSorted((left, right) => WAIVER_STATES.indexOf(left.state) - WAIVER_STATES.indexOf(right.state))
    .map((waiver) => line(text(describeWaiver(waiver))));
  const fixes = fixEntries(report, options.groupBy ?? 'producer');
  const kept = fit([sources, gaps, toAccept, waivers, fixes], ROOM_FOR_DETAILS);
  return documentOf([
    ...summaryBlocks(report),
    ...listBlocks('', 'source', sources, kept),
    ...listBlocks('### Not checked', 'unchecked item', gaps, kept),
    ...toAccept.filter((block) => kept.has(block)).map(({ markdown }) => markdown),
    ...listBlocks('### Waivers', 'waiver', waivers, kept),
    ...findingBlocks(fixes, kept),
  ]);
}
