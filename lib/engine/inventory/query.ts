import { partition } from 'es-toolkit/array';
import { COLUMN_KEYS, UNKNOWN, type Cell, type Column, type InventoryRow } from '../../model/columns';
import { compareText, groupBy, once } from '../../model/util/collections';
import { didYouMean, nearestName } from '../../model/util/nearest';
import { UserError } from '../../model/util/user-error';

/** Stands for a cell that does not apply. */
export const EMPTY = '-';

export interface Condition {
  column: Column;
  /** `~` is "contains". */
  operator: '=' | '!=' | '~';
  /** Any of them. */
  values: string[];
}

export interface Order {
  column: Column;
  isDescending: boolean;
}

export interface Query {
  where: Condition[];
  sort: Order[];
  groupBy: Column[];
}

export interface Selection {
  rows: InventoryRow[];
  /** Left out only because a value that the conditions ask about is unknown. */
  undecided: InventoryRow[];
  /** The largest first. Null unless the query groups. */
  groups: { values: (string | null)[]; rows: InventoryRow[] }[] | null;
}

/** Takes `apiVersion` and `api-version` alike. */
export function parseColumn(text: string): Column {
  const plain = text.trim().replace(/[-_ ]/g, '').toLowerCase();
  const column = COLUMN_KEYS.find((key) => key.toLowerCase() === plain);
  if (column) return column;
  const hint = didYouMean(nearestName(plain, COLUMN_KEYS)) || ` The columns are ${COLUMN_KEYS.join(', ')}.`;
  throw new UserError(`There is no column ${JSON.stringify(text)}.${hint}`);
}

export function parseCondition(text: string): Condition {
  const [, column, operator, values] = /^([^=!~]+)(!=|=|~)([^=].*)$/s.exec(text) ?? [];
  if (!column || !values)
    throw new UserError(
      `${JSON.stringify(text)} is no condition. Write COLUMN=VALUE, COLUMN!=VALUE or COLUMN~TEXT, such as stability=preview`,
    );
  return {
    column: parseColumn(column),
    operator: operator as Condition['operator'],
    values: values.split(',').map((value) => value.trim()),
  };
}

export function describeCondition({ column, operator, values }: Condition): string {
  return `${column}${operator}${values.join(',')}`;
}

/** `-age` is the oldest first. */
export function parseOrder(text: string): Order {
  return { column: parseColumn(text), isDescending: text.startsWith('-') };
}

export function holds({ operator, values }: Condition, { value }: Cell): boolean {
  const own = (value ?? EMPTY).toLowerCase();
  const isListed = values.some((each) =>
    operator === '~' ? own.includes(each.toLowerCase()) : own === each.toLowerCase(),
  );
  return isListed !== (operator === '!=');
}

// Making one takes a tenth of the command's start.
const naturalOrder = once(() => new Intl.Collator('en', { numeric: true }));

/** What is empty or unknown comes last, either way. */
function compareBy({ column, isDescending }: Order, left: InventoryRow, right: InventoryRow): number {
  const isAge = column === 'age';
  const [first, second] = [left, right].map(
    ({ cells }) => cells[isAge ? 'created' : column].value ?? UNKNOWN,
  );
  if (first === UNKNOWN || second === UNKNOWN) return Number(first === UNKNOWN) - Number(second === UNKNOWN);
  return naturalOrder().compare(first ?? '', second ?? '') * (isDescending === isAge ? 1 : -1);
}

export function select(all: InventoryRow[], { where, sort, groupBy: by }: Query): Selection {
  const failed = ({ cells }: InventoryRow): Condition[] =>
    where.filter((each) => !holds(each, cells[each.column]));
  const [rows, others] = partition(all, (row) => failed(row).length === 0);
  const undecided = others.filter((row) =>
    failed(row).every(({ column, operator }) => operator !== '!=' && row.cells[column].value === UNKNOWN),
  );
  rows.sort((left, right) => sort.reduce((order, each) => order || compareBy(each, left, right), 0));
  if (by.length === 0) return { rows, undecided, groups: null };

  const valuesOf = ({ cells }: InventoryRow): (string | null)[] => by.map((column) => cells[column].value);
  const groups = [...groupBy(rows, (row) => JSON.stringify(valuesOf(row)))]
    .sort(
      ([leftKey, left], [rightKey, right]) => right.length - left.length || compareText(leftKey, rightKey),
    )
    .map(([, own]) => ({ values: valuesOf(own[0]), rows: own }));
  return { rows: groups.flatMap((group) => group.rows), undecided, groups };
}

/** A misspelt value would read as "there is none". */
export function describeUnmatched(all: InventoryRow[], where: Condition[]): string[] {
  return where.flatMap(({ column, operator, values }) => {
    const known = new Set(all.map(({ cells }) => (cells[column].value ?? EMPTY).toLowerCase()));
    return values
      .filter((value) => operator !== '~' && value !== UNKNOWN && !known.has(value.toLowerCase()))
      .map((value) => `No resource has ${column}=${value}.${didYouMean(nearestName(value, known))}`);
  });
}
