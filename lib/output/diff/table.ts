import type { Diff } from '../../model/diff';
import { aligned, printable } from '../../model/util/words';
import { describeWaiver } from '../words/gate';
import { outlineOf, verdictLine, type Outline, type Table } from './outline';

function tableLines({ title, head, rows }: Table): string[] {
  return ['', `${title}:`, ...aligned([head.map((name) => name.toUpperCase()), ...rows])];
}

function sourceLines({ title, facts, tables, gaps }: Outline): string[] {
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    title,
    ...indented(facts),
    ...tables.flatMap(tableLines),
    ...(gaps.length > 0 ? ['', 'Not compared:', ...indented(gaps)] : []),
    '',
  ];
}

export function formatDiffTable(diff: Diff): string {
  const waivers = diff.waivers.map((waiver) => `  ${describeWaiver(waiver)}`);
  const lines = [
    ...diff.sources.map(outlineOf).flatMap(sourceLines),
    ...(waivers.length > 0 ? ['Waivers:', ...waivers, ''] : []),
    verdictLine(diff),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
