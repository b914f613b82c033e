import { displayName } from '../../inventory/names';
import { groupBy } from '../../shared/collections';
import { count, listSome, printable } from '../../shared/words';
import { compareFindings } from '../order';
import { countSeverities, groupGaps, VERDICT_MEANINGS } from '../summary';
import type { Finding, Report, ReportResource, ReportSource } from '../types';

const SUBJECTS_SHOWN = 10;

function aligned(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function sourceLines({ name, verdict, operators, notices }: ReportSource): string[] {
  const upgrades = operators.map(
    ({ installed, target }) => `ASO ${installed ? `${installed} ` : ''}to ${target}`,
  );
  return [`${name}: ${upgrades.join(', ')}: ${verdict}`, ...notices.map((notice) => `  ${notice}`)];
}

function subjectOf(resource: ReportResource | undefined, { source }: Finding, { sources }: Report): string {
  const place = resource?.location && ` (${resource.location.file}:${resource.location.line})`;
  const subject = resource ? `${displayName(resource)}${place ?? ''}` : 'Installation';
  return sources.length > 1 ? `${source}: ${subject}` : subject;
}

/** A row a finding, then each distinct explanation once, numbered: one chart can repeat a finding many times. */
function findingLines(report: Report): string[] {
  if (report.findings.length === 0) return [];
  const resources = new Map(report.resources.map((resource) => [resource.id, resource]));
  const alike = [
    ...groupBy(report.findings.toSorted(compareFindings), (finding) =>
      JSON.stringify([finding.severity, finding.message, finding.remedy]),
    ).values(),
  ];

  const rows = alike.flatMap((findings, index) =>
    findings.map((finding) => [
      finding.severity,
      finding.release ?? '-',
      finding.rule,
      subjectOf(resources.get(finding.resource ?? ''), finding, report),
      finding.path ?? '-',
      `[${index + 1}]`,
    ]),
  );
  const notes = alike.flatMap((findings, index) => [
    '',
    `[${index + 1}] ${findings[0].message}`,
    `    Evidence: ${listSome([...new Set(findings.map(({ evidence }) => evidence))], 1)}`,
    `    Remedy: ${findings[0].remedy}`,
  ]);
  return ['', ...aligned([['SEVERITY', 'RELEASE', 'RULE', 'RESOURCE', 'PATH', 'NOTE'], ...rows]), ...notes];
}

function gapLines({ gaps, sources }: Report): string[] {
  if (gaps.length === 0) return [];
  const lines = groupGaps(gaps).map(
    ({ source, reason, subjects, message }) =>
      `  ${sources.length > 1 ? `${source}: ` : ''}${reason}: ${listSome(subjects, SUBJECTS_SHOWN)}: ${message}`,
  );
  return ['', 'Not read or not judged:', ...lines];
}

function verdictLine({ verdict, findings, gaps, resources }: Report): string {
  const { blocker, warning } = countSeverities(findings);
  const figures = [
    count(resources.length, 'resource'),
    count(blocker, 'blocker'),
    count(warning, 'warning'),
    count(gaps.length, 'gap'),
  ];
  return `${verdict.toUpperCase()}: ${figures.join(', ')}. ${VERDICT_MEANINGS[verdict]}`;
}

export function formatTable(report: Report): string {
  const lines = [
    ...report.sources.flatMap(sourceLines),
    ...findingLines(report),
    ...gapLines(report),
    '',
    verdictLine(report),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
