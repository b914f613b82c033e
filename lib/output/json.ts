import type { Report } from '../model/report';
import { groupFindings } from './grouping';
import type { FormatOptions } from './options';

export function formatJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function formatJsonReport(report: Report, { groupBy }: FormatOptions = {}): string {
  if (!groupBy) return formatJson(report);
  const groups = groupFindings(report, groupBy).map(({ type, source, title, fixes }) => ({
    type,
    source,
    title,
    fixes: fixes.map(({ findings, advice }) => {
      const [{ rule, severity, release, path, commands }] = findings;
      const remedy = [advice, ...commands].join('\n');
      return { rule, severity, release, path, remedy, findings: findings.map(({ id }) => id) };
    }),
  }));
  return formatJson({ ...report, groups });
}
