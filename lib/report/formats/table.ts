import { displayNameAndPlace } from '../../inventory/names';
import { groupBy } from '../../shared/collections';
import { aligned, count, listSome, printable } from '../../shared/words';
import { compareFindings } from '../order';
import { adviceOf, countSeverities, describeNote, groupGaps, VERDICT_MEANINGS } from '../summary';
import type { Finding, Report, ReportResource, ReportSource } from '../types';

const SUBJECTS_SHOWN = 10;

function sourceLines({ name, verdict, operators, notices }: ReportSource): string[] {
  const upgrades = operators.map(
    ({ installed, target }) => `ASO ${installed ? `${installed} ` : ''}to ${target}`,
  );
  return [`${name}: ${upgrades.join(', ')}: ${verdict}`, ...notices.map((notice) => `  ${notice}`)];
}

function subjectOf(resource: ReportResource | undefined, finding: Finding, { sources }: Report): string {
  const subject = resource ? displayNameAndPlace(resource) : (finding.subject ?? 'Installation');
  return sources.length > 1 ? `${finding.source}: ${subject}` : subject;
}

function explanationLines(findings: [Finding, ...Finding[]], number: number): string[] {
  const [first] = findings;
  const note = [describeNote(first), first.note?.link].filter(Boolean).join(' ');
  return [
    '',
    `[${number}] ${first.message}`,
    ...(note ? [`    Note: ${note}`] : []),
    `    Evidence: ${listSome([...new Set(findings.map(({ evidence }) => evidence))], 1)}`,
    `    Remedy: ${adviceOf(first)}`,
    ...first.commands.map((command) => `      ${command}`),
  ];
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

  const rows = alike.flatMap((findings, index) => {
    // An estate can have hundreds of one info, which would bury the blockers.
    const shown = findings[0].severity === 'info' ? [findings[0]] : findings;
    const more = findings.length > shown.length ? ` and ${findings.length - shown.length} more` : '';
    return shown.map((finding) => [
      finding.severity,
      finding.release ?? '-',
      finding.rule,
      `${subjectOf(resources.get(finding.resource ?? ''), finding, report)}${more}`,
      finding.path ?? '-',
      `[${index + 1}]`,
    ]);
  });
  const notes = alike.flatMap((findings, index) => explanationLines(findings, index + 1));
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
