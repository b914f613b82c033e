import { stringify } from 'csv-stringify/sync';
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
import { groupBy, memoize } from '../model/util/collections';
import { aligned, count, printable } from '../model/util/words';
import { textCell } from './csv';
import { describeSources, shareGaps, sharedNotices, sourcesOf } from './environments';
import { groupGaps } from './gap-groups';
import { formatJson } from './json';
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
function notesOf({ rows, undecided }: Selection, { columns, where, groupBy: by }: InventoryView): Note[] {
  const asked = where.map(({ column }) => column);
  const noted = (some: InventoryRow[], keys: Column[]): { row: InventoryRow; column: Column }[] =>
    some.flatMap((row) => keys.filter((column) => row.cells[column].note).map((column) => ({ row, column })));
  const all = [...noted(rows, [...new Set([...columns, ...asked, ...by])]), ...noted(undecided, asked)];
  return [...groupBy(all, ({ row, column }) => row.cells[column].note ?? '')].map(([note, own]) => {
    const cell = own[0].row.cells[own[0].column];
    return {
      columns: [...new Set(own.map(({ column }) => column))],
      value: cell.value === UNKNOWN ? UNKNOWN : describeCell(cell),
      resources: new Set(own.map(({ row }) => row)).size,
      note,
    };
  });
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

function formatTable(table: InventoryTable, view: InventoryView): string {
  const selection = select(table.rows, view);
  const { columns, groupBy: by } = view;
  const titles = (keys: Column[]): string[] => keys.map((column) => COLUMNS[column].title.toUpperCase());
  const cellsOf = ({ cells }: InventoryRow): string[] =>
    columns.map((column) => printable(describeCell(cells[column]) || EMPTY));
  const [head = '', ...lines] = aligned([titles(columns), ...selection.rows.map(cellsOf)]);
  const lineOf = new Map(selection.rows.map((row, index) => [row, lines[index] ?? '']));
  const body = selection.groups?.map(({ values, rows }) => [
    `${by.map((column, index) => `${COLUMNS[column].title} ${values[index] ?? 'none'}`).join(', ')}: ${count(rows.length, 'resource')}`,
    ...[head, ...rows.map((row) => lineOf.get(row))].map((line) => `  ${line}`),
  ]) ?? [lines.length > 0 ? [head, ...lines] : []];
  const gaps = gapLines(table);
  const blocks = [
    summaryLines(table, selection, view),
    ...body,
    [...notesOf(selection, view).map(describeNote), ...sharedNotices(table)],
    gaps.length > 0 ? ['Not read:', ...gaps.map((line) => `  ${line}`)] : [],
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((block) => block.map(printable).join('\n'))
    .join('\n\n')}\n`;
}

/** As in the report's CSV, `record` tells the rows apart, so that a saved file still says what it lacks. */
function formatCsv(table: InventoryTable, view: InventoryView): string {
  const selection = select(table.rows, view);
  const columns = [...new Set([...view.groupBy, ...view.columns])];
  const remarks = (record: string, lines: string[]): string[][] =>
    lines.map((message) => [record, ...columns.map(() => ''), message]);
  const records = [
    ['record', ...columns, 'message'],
    ...selection.rows.map(({ cells }) => {
      const details = columns.flatMap((column) =>
        cells[column].detail ? `${column}: ${cells[column].detail}` : [],
      );
      return ['resource', ...columns.map((column) => cells[column].value ?? ''), details.join('; ')];
    }),
    ...remarks('summary', [summaryLines(table, selection, view).join(' ')]),
    ...remarks('note', [...notesOf(selection, view).map(describeNote), ...sharedNotices(table)]),
    ...remarks('gap', gapLines(table)),
  ];
  // Where the separator is a semicolon, a spreadsheet would start a new cell at one.
  const guarded = memoize(textCell);
  return stringify(records, { quoted_match: /[;\t]/, cast: { string: (value) => guarded(value) } });
}

function formatJsonInventory(table: InventoryTable, view: InventoryView): string {
  const selection = select(table.rows, view);
  const { columns, where, groupBy: by } = view;
  return formatJson({
    schemaVersion: 1,
    total: table.rows.length,
    where: where.map(describeCondition),
    undecided: selection.undecided.length,
    sources: table.sources,
    gaps: table.gaps,
    notes: notesOf(selection, view),
    groups: selection.groups?.map(({ values, rows }) => ({
      ...Object.fromEntries(by.map((column, index) => [column, values[index]])),
      resources: rows.map(({ id }) => id),
    })),
    resources: selection.rows.map(({ id, cells }) => ({
      id,
      ...Object.fromEntries(columns.map((column) => [column, cells[column].value])),
      details: Object.fromEntries(columns.map((column) => [column, cells[column].detail])),
    })),
  });
}

/** The first is the command's default. */
export const INVENTORY_FORMATS = { table: formatTable, csv: formatCsv, json: formatJsonInventory };
