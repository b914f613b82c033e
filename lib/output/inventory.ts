import { stringify } from 'csv-stringify/sync';
import { chunk } from 'es-toolkit/array';
import {
  describeCondition,
  describeUnmatched,
  EMPTY,
  select,
  type Query,
  type Selection,
} from '../engine/inventory/query';
import {
  COLUMNS,
  describeCell,
  UNKNOWN,
  type Column,
  type InventoryRow,
  type InventoryTable,
} from '../model/columns';
import { memoize } from '../model/util/collections';
import { alignedTo, count, printable } from '../model/util/words';
import type { Work } from '../model/util/work';
import { QUOTING, ROWS_AT_ONCE, textCell } from './csv';
import { describeSources, shareGaps, sharedNotices, sourcesOf } from './environments';
import { groupGaps } from './gap-groups';
import { formatLongJson } from './json';
import { LazyList } from './json-pieces';
import type { Pieces } from './pieces';
import { dateOf, describeTime, describeUnchecked } from './words/opening';

export interface InventoryView extends Query {
  columns: Column[];
}

interface Note {
  columns: Column[];
  value: string;
  resources: number;
  note: string;
}

/** What the shown cells leave open, and why the undecided rows are so. */
function* notesOf(
  { rows, undecided }: Selection,
  { columns, where, groupBy: by }: InventoryView,
): Work<Note[]> {
  const asked = where.map(({ column }) => column);
  const notes = new Map<string, Note>();
  function* countIn(some: InventoryRow[], keys: Column[]): Work<void> {
    for (const { cells } of some) {
      const own = new Set<Note>();
      for (const column of keys) {
        const { value, detail, note } = cells[column];
        if (!note) continue;
        const known = notes.get(note) ?? {
          columns: [],
          value: describeCell(cells[column]),
          resources: 0,
          note,
        };
        if (value === UNKNOWN) known.value = UNKNOWN;
        // Cells that name different namespaces share only the words that their details begin with.
        else if (![UNKNOWN, describeCell(cells[column])].includes(known.value))
          known.value = detail?.split(';')[0] ?? known.value;
        if (!known.columns.includes(column)) known.columns.push(column);
        notes.set(note, known);
        own.add(known);
      }
      for (const known of own) known.resources += 1;
      yield;
    }
  }
  yield* countIn(rows, [...new Set([...columns, ...asked, ...by])]);
  yield* countIn(undecided, asked);
  return [...notes.values()];
}

function describeNote({ columns, value, note }: Note): string {
  return `${columns.map((column) => COLUMNS[column].title).join(', ')}: ${value}. ${note}`;
}

function summaryLines(table: InventoryTable, { rows, undecided }: Selection, { where }: Query): string[] {
  const total = count(table.rows.length, 'resource');
  const amount = rows.length > 0 ? rows.length.toLocaleString('en') : 'None';
  const found =
    where.length > 0 ? `${amount} of ${total} with ${where.map(describeCondition).join(' and ')}` : total;
  const unread = describeUnchecked(shareGaps(table.gaps).length).replace('not checked', 'not read');
  return [
    `${found}. Read on ${describeTime(dateOf(table))}.`,
    undecided.length > 0 &&
      `${count(undecided.length, 'more resource')} may match: add "${UNKNOWN}" to the values to see.`,
    unread && `There may be more: ${unread}.`,
    ...describeUnmatched(table.rows, where),
  ].flatMap((line) => line || []);
}

function gapLines(table: InventoryTable): string[] {
  const gaps = shareGaps(table.gaps).map((gap) => ({
    ...gap,
    source: describeSources(sourcesOf(gap), table),
  }));
  return groupGaps(gaps).map(
    ({ source, subjects, message }) => `${subjects.join(', ')}${source && ` in ${source}`}: ${message}`,
  );
}

function* formatTable(table: InventoryTable, view: InventoryView): Pieces {
  const selection = select(table.rows, view);
  const { columns, groupBy: by } = view;
  const titles = columns.map((column) => COLUMNS[column].title.toUpperCase());
  const cellsOf = ({ cells }: InventoryRow): string[] =>
    columns.map((column) => printable(describeCell(cells[column]) || EMPTY));
  let widths = titles.map(({ length }) => length);
  for (const row of selection.rows) {
    widths = cellsOf(row).map(({ length }, index) => Math.max(length, widths[index] ?? 0));
    yield;
  }
  function* linesOf(rows: InventoryRow[], indent: string): Pieces {
    yield `${indent}${alignedTo(widths, titles)}\n`;
    for (const row of rows) yield `${indent}${alignedTo(widths, cellsOf(row))}\n`;
  }
  const paragraph = (lines: string[]): string => lines.map((line) => `${printable(line)}\n`).join('');

  yield paragraph(summaryLines(table, selection, view));
  for (const { values, rows } of selection.groups ?? []) {
    const names = by.map((column, index) => `${COLUMNS[column].title} ${values[index] ?? 'none'}`);
    yield paragraph(['', `${names.join(', ')}: ${count(rows.length, 'resource')}`]);
    yield* linesOf(rows, '  ');
  }
  if (!selection.groups && selection.rows.length > 0) {
    yield '\n';
    yield* linesOf(selection.rows, '');
  }
  const notes = [...(yield* notesOf(selection, view)).map(describeNote), ...sharedNotices(table)];
  if (notes.length > 0) yield paragraph(['', ...notes]);
  const gaps = gapLines(table);
  if (gaps.length > 0) yield paragraph(['', 'Not read:', ...gaps.map((line) => `  ${line}`)]);
}

/** As in the report's CSV, `record` tells the rows apart, so that a saved file still says what it lacks. */
function* formatCsv(table: InventoryTable, view: InventoryView): Pieces {
  const selection = select(table.rows, view);
  const columns = [...new Set([...view.groupBy, ...view.columns])];
  const remarks = (record: string, lines: string[]): string[][] =>
    lines.map((message) => [record, ...columns.map(() => ''), message]);
  function recordOf({ cells }: InventoryRow): string[] {
    const details = columns.flatMap((column) =>
      cells[column].detail ? `${column}: ${cells[column].detail}` : [],
    );
    return ['resource', ...columns.map((column) => cells[column].value ?? ''), details.join('; ')];
  }
  const guarded = memoize(textCell);
  const linesOf = (records: string[][]): string =>
    stringify(
      records.map((cells) => cells.map(guarded)),
      QUOTING,
    );

  yield linesOf([['record', ...columns, 'message']]);
  for (const some of chunk(selection.rows, ROWS_AT_ONCE)) yield linesOf(some.map(recordOf));
  yield linesOf([
    ...remarks('summary', [summaryLines(table, selection, view).join(' ')]),
    ...remarks('note', [...(yield* notesOf(selection, view)).map(describeNote), ...sharedNotices(table)]),
    ...remarks('gap', gapLines(table)),
  ]);
}

function* formatJsonInventory(table: InventoryTable, view: InventoryView): Pieces {
  const selection = select(table.rows, view);
  const { columns, where, groupBy: by } = view;
  yield* formatLongJson({
    schemaVersion: 1,
    total: table.rows.length,
    where: where.map(describeCondition),
    undecided: selection.undecided.length,
    sources: table.sources,
    gaps: table.gaps,
    notes: yield* notesOf(selection, view),
    groups: selection.groups?.map(({ values, rows }) => ({
      ...Object.fromEntries(by.map((column, index) => [column, values[index]])),
      resources: rows.map(({ id }) => id),
    })),
    resources: new LazyList(selection.rows, ({ id, cells }) => ({
      id,
      ...Object.fromEntries(columns.map((column) => [column, cells[column].value])),
      details: Object.fromEntries(columns.map((column) => [column, cells[column].detail])),
    })),
  });
}

/** The first is the command's default. */
export const INVENTORY_FORMATS = { table: formatTable, csv: formatCsv, json: formatJsonInventory };
