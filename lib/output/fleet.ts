import { countSeverities, unwaived } from '../engine/finding-words';
import type { Report } from '../model/report';
import { hasEnvironments } from './environments';
import { bySource } from './words/summary';

/** The headings, and then a row for each of several sources. */
export function fleetTable(report: Report): string[][] {
  const isRepository = hasEnvironments(report);
  const hasPins = report.sources.some(({ operators }) => operators[0]?.pin);
  const rows = bySource(report).map(({ source, findings, gaps }) => {
    const { name, verdict, operators, reachable, read } = source;
    const [{ installed = null, target = '', pin = undefined } = {}] = operators;
    return [
      name,
      installed ?? 'unknown',
      ...(isRepository ? [target] : []),
      verdict,
      reachable ?? '-',
      ...(isRepository ? [String(read.resources)] : []),
      String(countSeverities(unwaived(findings)).blocker),
      String(gaps.length),
      ...(hasPins ? [pin ? `${pin.file}:${pin.line}` : '-'] : []),
    ];
  });
  const head = isRepository
    ? ['Environment', 'Installed', 'Target', 'Verdict', 'Reachable', 'Resources']
    : ['Cluster', 'Installed', 'Verdict', 'Reachable'];
  return [[...head, 'Blockers', 'Not checked', ...(hasPins ? ['Pinned at'] : [])], ...rows];
}
