import { adviceOf, countSeverities, describeFindings, unwaived } from '../engine/finding-words';
import { compareFindings } from '../model/finding';
import type { Report, ReportSource } from '../model/report';
import { groupBy } from '../model/util/collections';
import { aligned, count, listSome, printable } from '../model/util/words';
import { describeProblem, type Fix } from './fixes';
import { describeGapGroup, groupGaps, SUBJECTS_SHOWN } from './gap-groups';
import { groupWithNotesApart, type Grouping } from './grouping';
import type { FormatOptions } from './options';
import { noteWithLink, subjectsOf } from './subjects';
import { describeCover, describeGate, describeWaiver, severityAndStatus } from './words/gate';
import { bySource, describeRead, describeUpgrade, verdictLine } from './words/summary';

const NAMES_SHOWN = 3;

function sourceLines(source: ReportSource): string[] {
  const { name, verdict, notices, read } = source;
  return [
    `${name}: ${describeUpgrade(source)}: ${verdict}`,
    ...[...notices, `Read ${describeRead(read)}.`].map((notice) => `  ${notice}`),
  ];
}

function fleetLines(report: Report): string[] {
  if (report.sources.length < 2) return [];
  const rows = bySource(report).map(({ source: { name, verdict, operators, reachable }, findings, gaps }) => [
    name,
    operators[0]?.installed ?? 'unknown',
    verdict,
    reachable ?? '-',
    String(countSeverities(unwaived(findings)).blocker),
    String(gaps.length),
  ]);
  const head = ['CLUSTER', 'INSTALLED', 'VERDICT', 'REACHABLE', 'BLOCKERS', 'NOT CHECKED'];
  return ['', ...aligned([head, ...rows])];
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
  const { nameAndPlaceOf } = subjectsOf(report);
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
      `${report.sources.length > 1 ? `${finding.source}: ` : ''}${nameAndPlaceOf(finding)}${more}`,
      finding.path ?? '-',
      `[${index + 1}]`,
    ]);
  });
  const notes = alike.flatMap((findings, index) => [
    '',
    `[${index + 1}] ${findings[0].message}`,
    ...detailLines({ findings, advice: adviceOf(findings[0]) }),
  ]);
  return ['', ...aligned([['SEVERITY', 'RELEASE', 'RULE', 'RESOURCE', 'PATH', 'NOTE'], ...rows]), ...notes];
}

function groupedLines(report: Report, by: Grouping): string[] {
  const { nameAndPlaceOf } = subjectsOf(report);

  function fixLines(fix: Fix): string[] {
    const [first] = fix.findings;
    const facts = [severityAndStatus(first), first.release, first.rule, first.path];
    return [
      '',
      `  ${[...facts, count(fix.findings.length, 'finding')].filter(Boolean).join('  ')}`,
      `    ${describeProblem(fix)}`,
      `    In: ${listSome(fix.findings.map(nameAndPlaceOf), NAMES_SHOWN)}`,
      ...detailLines(fix),
    ];
  }

  return groupWithNotesApart(report, by).flatMap(({ title, findings, fixes }) => [
    '',
    `${title}: ${describeFindings(findings)}`,
    ...fixes.flatMap(fixLines),
  ]);
}

function gapLines({ gaps, sources }: Report): string[] {
  return groupGaps(gaps).flatMap((group) => {
    const others = group.subjects.slice(SUBJECTS_SHOWN).join(', ');
    const line = `${sources.length > 1 ? `${group.source}: ` : ''}${describeGapGroup(group)}`;
    return group.subjects.length > SUBJECTS_SHOWN ? [line, `  The others: ${others}`] : line;
  });
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];
}

export function formatTable(report: Report, options: FormatOptions = {}): string {
  const gate = describeGate(report);
  const lines = [
    ...report.sources.flatMap(sourceLines),
    ...(options.groupBy ? groupedLines(report, options.groupBy) : findingLines(report)),
    ...section('Not checked', gapLines(report)),
    ...section('Waivers', report.waivers.map(describeWaiver)),
    ...fleetLines(report),
    '',
    verdictLine(report),
    ...(gate ? [gate] : []),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
