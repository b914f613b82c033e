import { diffArrays, formatPatch, OMIT_HEADERS, type StructuredPatchHunk } from 'diff';
import type { Catalogue } from '../../../catalogue/catalogue';
import { once } from '../../../model/util/collections';
import { lineFinder, splitLines } from '../../../model/util/lines';
import { printable } from '../../../model/util/words';
import { redactorOf } from './redact';
import type { Version } from './rewrite';

// With more, `patch` refuses a hunk that has context on one side alone.
const CONTEXT_LINES = 2;

interface Row {
  prefix: ' ' | '-' | '+';
  /** Null for a line of context that could hold a secret. */
  show: () => string | null;
}

/** A line diff is quadratic in the changes, so a long List is compared object by object. */
function linesByObject({ text, objects }: Version): string[][] {
  const lines = splitLines(text);
  const lineAt = lineFinder(text);
  let reached = 0;
  const starts = objects.map(
    ({ apiVersionOffset }) => (reached = Math.max(reached, lineAt(apiVersionOffset() ?? 0) - 1)),
  );
  return [0, ...starts].map((start, index) => lines.slice(start, starts[index]));
}

function rowMaker(version: Version, catalogue: Catalogue): (prefix: Row['prefix'], line: string) => Row {
  const redactor = once(() => redactorOf(version, catalogue));
  let end = 0;
  return (prefix, line) => {
    const span = { start: end, end: (end += line.length) };
    if (prefix !== ' ') return { prefix, show: () => redactor().masked(span) };
    return { prefix, show: () => (redactor().isHarmless(span) ? line : null) };
  };
}

function rowsOf(before: Version, after: Version, catalogue: Catalogue): Row[] {
  const [oldRow, newRow] = [rowMaker(before, catalogue), rowMaker(after, catalogue)];
  const newLines = linesByObject(after);
  return linesByObject(before)
    .flatMap((lines, index) => diffArrays(lines, newLines[index] ?? []))
    .flatMap(({ added, removed, value }) =>
      value.map((line) => {
        if (removed) return oldRow('-', line);
        const row = newRow('+', line);
        return added ? row : oldRow(' ', line);
      }),
    );
}

/** Each row that is printed, by its position. */
function shownRows(rows: Row[]): Map<number, string> {
  const shown = new Map<number, string>();
  rows.forEach(({ prefix, show }, changed) => {
    if (prefix === ' ') return;
    shown.set(changed, show() ?? '');
    for (const direction of [-1, 1]) {
      for (let distance = 1; distance <= CONTEXT_LINES; distance += 1) {
        const row = rows[changed + direction * distance];
        const line = row?.prefix === ' ' ? row.show() : null;
        if (line === null) break;
        shown.set(changed + direction * distance, line);
      }
    }
  });
  return shown;
}

/**
 * A unified diff that shows no secret: context stops short of one, and a changed line has it masked.
 * `structuredPatch` gives every hunk the same context, so the hunks are cut here.
 */
export function formatDiff(file: string, before: Version, after: Version, catalogue: Catalogue): string {
  const rows = rowsOf(before, after, catalogue);
  const shown = shownRows(rows);
  const hunks: StructuredPatchHunk[] = [];
  let [oldStart, newStart] = [1, 1];
  rows.forEach(({ prefix }, index) => {
    const line = shown.get(index);
    const [inOld, inNew] = [Number(prefix !== '+'), Number(prefix !== '-')];
    if (line !== undefined && !shown.has(index - 1))
      hunks.push({ oldStart, newStart, oldLines: 0, newLines: 0, lines: [] });
    [oldStart, newStart] = [oldStart + inOld, newStart + inNew];
    const hunk = hunks.at(-1);
    if (line === undefined || !hunk) return;
    hunk.oldLines += inOld;
    hunk.newLines += inNew;
    hunk.lines.push(
      prefix + (line.endsWith('\n') ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`),
    );
  });
  const name = printable(file.replace(/^\//, ''));
  // The tab ends a name that has a space.
  const end = name.includes(' ') ? '\t' : '';
  const patch = { oldFileName: name, newFileName: name, oldHeader: '', newHeader: '', hunks };
  return `--- a/${name}${end}\n+++ b/${name}${end}\n${formatPatch(patch, OMIT_HEADERS)}`;
}
