import { partition } from 'es-toolkit/array';
import { adviceOf, describeFindings } from '../engine/finding-words';
import { compareFindings } from '../model/finding';
import type { Report, ReportGap, ReportSource } from '../model/report';
import { describeUses } from '../model/unread-source';
import { groupBy } from '../model/util/collections';
import { aligned, count, listSome, printable } from '../model/util/words';
import { hasEnvironments, shareAcrossEnvironments, sharedNotices } from './environments';
import { describeProblem, type Fix } from './fixes';
import { fleetTable } from './fleet';
import { describeGapGroup, groupGaps, labelledGaps, SUBJECTS_SHOWN } from './gap-groups';
import { groupWithNotesApart, type Grouping } from './grouping';
import type { FormatOptions } from './options';
import { inEnvironments, noteWithLink, subjectsOf } from './subjects';
import { HOW_TO_ACCEPT, linesToAccept } from './unread-sources';
import { describeCover, describeGate, describeWaiver, severityAndStatus } from './words/gate';
import { describeRead, describeUpgrade, totalRead, verdictLine } from './words/summary';

const NAMES_SHOWN = 3;

function sourceLines(source: ReportSource): string[] {
  const { name, verdict, notices, read } = source;
  return [
    `${name}: ${describeUpgrade(source)}: ${verdict}`,
    ...[...notices, `Read ${describeRead(read)}.`].map((notice) => `  ${notice}`),
  ];
}

function repositoryLines(report: Report): string[] {
  return [
    `${count(report.sources.length, 'environment')}: ${report.verdict}`,
    ...sharedNotices(report).map((notice) => `  ${notice}`),
    `  Read ${describeRead(totalRead(report))}.`,
  ];
}

function fleetLines(report: Report): string[] {
  return report.sources.length < 2
    ? []
    : [
        '',
        ...aligned(
          fleetTable(report).map((row, index) =>
            index === 0 ? row.map((heading) => heading.toUpperCase()) : row,
          ),
        ),
      ];
}

function detailLines({ findings, advice }: Omit<Fix, 'messages'>): string[] {
  const [first] = findings;
  const note = noteWithLink(first);
  return [
    ...(first.waiver ? [`    ${describeCover(first.waiver)}`] : []),
    ...(note ? [`    Note: ${note}`] : []),
    `    Evidence: ${listSome([...new Set(findings.map(({ evidence }) => evidence))], 1)}`,
    `    Fix: ${advice}`,
    ...first.commands.map((command) => `      ${command}`),
  ];
}

/** A row a finding, then each distinct explanation once, numbered: one chart can repeat a finding many times. */
function findingLines(report: Report): string[] {
  if (report.findings.length === 0) return [];
  const { nameAndPlaceOf, environmentsOf } = subjectsOf(report);
  const isRepository = hasEnvironments(report);
  const alike = [
    ...groupBy(report.findings.toSorted(compareFindings), ({ severity, message, remedy, waiver, isNew }) =>
      JSON.stringify([severity, message, remedy, waiver, isNew]),
    ).values(),
  ];

  const rows = alike.flatMap((findings, index) => {
    // A cluster can have hundreds of one info, which would bury the blockers.
    const shown = findings[0].severity === 'info' ? [findings[0]] : findings;
    const more = findings.length > shown.length ? ` and ${findings.length - shown.length} more` : '';
    return shown.map((finding) => [
      severityAndStatus(finding),
      finding.release ?? '-',
      finding.rule,
      `${report.sources.length > 1 && !isRepository ? `${finding.source}: ` : ''}${nameAndPlaceOf(finding)}${more}`,
      finding.path ?? '-',
      `[${index + 1}]`,
      more ? '' : environmentsOf(finding),
    ]);
  });
  const notes = alike.flatMap((findings, index) => [
    '',
    `[${index + 1}] ${findings[0].message}`,
    ...detailLines({ findings, advice: adviceOf(findings[0]) }),
  ]);
  const head = ['SEVERITY', 'RELEASE', 'RULE', 'RESOURCE', 'PATH', 'NOTE', isRepository ? 'IN' : ''];
  return ['', ...aligned([head, ...rows]), ...notes];
}

function groupedLines(report: Report, by: Grouping): string[] {
  const subjects = subjectsOf(report);

  function fixLines(fix: Fix): string[] {
    const [first] = fix.findings;
    const names = fix.findings.map((own) => subjects.nameAndPlaceOf(own) + inEnvironments(own, subjects));
    const facts = [severityAndStatus(first), first.release, first.rule, first.path];
    return [
      '',
      `  ${[...facts, count(fix.findings.length, 'finding')].filter(Boolean).join('  ')}`,
      `    ${describeProblem(fix)}`,
      `    In: ${listSome(names, NAMES_SHOWN)}`,
      ...detailLines(fix),
    ];
  }

  return groupWithNotesApart(report, by).flatMap(({ title, findings, fixes }) => [
    '',
    `${title}: ${describeFindings(findings)}`,
    ...fixes.flatMap(fixLines),
  ]);
}

function gapLines(gaps: ReportGap[]): string[] {
  return groupGaps(gaps).flatMap((group) => {
    const others = group.subjects.slice(SUBJECTS_SHOWN).join(', ');
    const line = `${group.source && `${group.source}: `}${describeGapGroup(group)}`;
    return group.subjects.length > SUBJECTS_SHOWN ? [line, `  The others: ${others}`] : line;
  });
}

/** A row for each, under the advice that they share. */
function unreadLines(gaps: ReportGap[]): string[] {
  return [...groupBy(gaps, ({ advice }) => advice)].flatMap(([advice, own]) => [
    `${own[0].reason}: ${advice}`,
    ...aligned(
      own.map(({ subject, uses = [], source }) => [
        '',
        subject,
        describeUses(uses),
        source && `in ${source}`,
      ]),
    ),
  ]);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];
}

export function formatTable(whole: Report, options: FormatOptions = {}): string {
  const report = shareAcrossEnvironments(whole);
  const gate = describeGate(report);
  const [unread, gaps] = partition(labelledGaps(report), ({ advice }) => advice !== undefined);
  const toAccept = linesToAccept(report);
  const lines = [
    ...(hasEnvironments(report) ? repositoryLines(report) : report.sources.flatMap(sourceLines)),
    ...(options.groupBy ? groupedLines(report, options.groupBy) : findingLines(report)),
    ...section('Not checked', [...gapLines(gaps), ...unreadLines(unread)]),
    ...(toAccept.length > 0 ? ['', HOW_TO_ACCEPT, ...toAccept] : []),
    ...section('Waivers', report.waivers.map(describeWaiver)),
    ...fleetLines(whole),
    '',
    verdictLine(report),
    ...(gate ? [gate] : []),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
