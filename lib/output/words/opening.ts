import { describeFindings } from '../../engine/finding-words';
import type { Finding } from '../../model/finding';
import { compareReleases, isAfter } from '../../model/release';
import type { Report, ReportSource } from '../../model/report';
import { count } from '../../model/util/words';
import { hasEnvironments } from '../environments';
import { describeGate, severityAndStatus } from './gate';
import { describeRead, explainVerdict, totalRead } from './summary';

/** A report, or one source's part of it. */
type Checked = Pick<Report, 'verdict' | 'findings' | 'gaps' | 'resources' | 'sources' | 'team'>;

function distinct(releases: (string | null | undefined)[]): string[] {
  return [...new Set(releases.flatMap((release) => release ?? []))].sort(compareReleases);
}

/** `ASO upgrade from v2.7.0 to v2.20.0: blocked`. A release is named only if it is true of every source. */
export function headline({ verdict, sources, team }: Checked): string {
  const common = (key: 'installed' | 'target'): string | null | undefined => {
    const releases = new Set(sources.map(({ operators }) => operators[0]?.[key]));
    return releases.size === 1 ? [...releases][0] : null;
  };
  const [from, to] = [common('installed'), common('target')];
  return `ASO upgrade${from ? ` from ${from}` : ''}${to ? ` to ${to}` : ''}${team ? ` for team ${team.name}` : ''}: ${verdict}`;
}

export function describeUnchecked(amount: number): string {
  return amount > 0 ? `${count(amount, 'item')} not checked` : '';
}

/** `2 blockers, 1 note, 3 items not checked`. */
export function figures({ findings, gaps, filter }: Pick<Report, 'findings' | 'gaps' | 'filter'>): string {
  return [
    `${describeFindings(findings) || 'No finding'}${filter ? ' shown' : ''}`,
    describeUnchecked(gaps.length),
  ]
    .filter(Boolean)
    .join(', ');
}

function describeReachable(sources: ReportSource[]): string {
  const [oldest] = distinct(sources.map(({ reachable }) => reachable));
  const isOnTheWay = ({ reachable, operators: [main] }: ReportSource): boolean =>
    Boolean(reachable && main && reachable !== main.installed && isAfter(main.target, reachable));
  if (!sources.every(isOnTheWay)) return '';
  return sources.length > 1
    ? `In all of them, no blocker was found up to ${oldest}.`
    : `No blocker was found up to ${oldest}.`;
}

/** `2026-03-04 05:06:07 UTC`. */
export function describeTime(time: string): string {
  return time.replace('T', ' ').replace(/(\.\d+)?Z$/, ' UTC');
}

/** A report is as old as its oldest source. */
export function dateOf({ sources }: { sources: Pick<ReportSource, 'readAt'>[] }): string {
  return sources.map(({ readAt }) => readAt).sort()[0] ?? '';
}

export function describeReading(checked: Checked): string {
  const { sources } = checked;
  const isRepository = hasEnvironments(checked);
  const where =
    sources.length > 1 ? ` in ${count(sources.length, isRepository ? 'environment' : 'source')}` : '';
  return [
    `Read on ${describeTime(dateOf(checked))}${where}: ${describeRead(totalRead(checked))}.`,
    isRepository && 'A finding that they share is counted once.',
    checked.verdict === 'blocked' && describeReachable(sources),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The answer, for a format without markup. */
export function openingLines(checked: Checked, report: Report): string[] {
  return [
    `${headline({ ...checked, team: report.team })}.`,
    `${figures({ ...checked, filter: report.filter })}. ${explainVerdict(checked)}`,
    report.team?.summary ?? [],
    describeReading(checked),
    describeGate(report) ?? [],
  ].flat();
}

/** `blocker (waived)`, or `note`, as the counts have it. */
export function labelOf(finding: Finding): string {
  return severityAndStatus(finding).replace(/^info/, 'note');
}
