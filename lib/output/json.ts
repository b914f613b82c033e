import type { Report } from '../model/report';
import { groupFindings } from './grouping';
import { jsonPieces } from './json-pieces';
import type { FormatOptions } from './options';
import type { Pieces } from './pieces';

export function formatJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function* formatLongJson(value: object): Pieces {
  yield* jsonPieces(value, 2);
  yield '\n';
}

export function formatJsonReport(report: Report, { groupBy }: FormatOptions = {}): Pieces {
  if (!groupBy) return formatLongJson(report);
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
  return formatLongJson({ ...report, groups });
}
