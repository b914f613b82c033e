import type { Diff } from '../../model/diff';
import { bullets, text } from '../markdown-text';
import { describeWaiver } from '../words/gate';
import { outlineOf, verdictLine, type Outline, type Table } from './outline';

/** A list, because ARM IDs and messages are too wide for a table. */
function listBlocks({ title, head, rows }: Table): string[] {
  const entries = rows.map((row) =>
    row.flatMap((cell, column) => (cell === '-' ? [] : `${head[column]}: ${text(cell)}`)).join(' · '),
  );
  return [`### ${text(title)}`, bullets(entries)];
}

function sourceBlocks({ title, facts, tables, gaps }: Outline): string[] {
  return [
    `## ${text(title)}`,
    bullets(facts.map(text)),
    ...tables.flatMap(listBlocks),
    ...(gaps.length > 0 ? ['### Not compared', bullets(gaps.map(text))] : []),
  ];
}

export function formatDiffMarkdown(diff: Diff): string {
  const blocks = [
    '# ASO: before and after',
    verdictLine(diff),
    ...diff.sources.map(outlineOf).flatMap(sourceBlocks),
    ...(diff.waivers.length > 0 ? ['## Waivers', bullets(diff.waivers.map(describeWaiver).map(text))] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
