// Most manifests use a small part of YAML: block maps and lists, with one scalar to a line. That part is read here, in a
// fifth of the time. Whatever else a document holds, and every fault, is left to the full reader.
import type { JsonObject } from '../util/json';
import { MAX_DEPTH, MAX_ENTRIES } from './limits';
import { keyOf, scalarValue } from './scalars';

const KEY = String.raw`\w[\w./-]{0,500}`;
const PLAIN = String.raw`(?:[\w./+~$(]|-\w)[^\s:]*(?:(?::(?=\S)| +(?=[^\s#:]))[^\s:]*){0,500}`;
const VALUE = String.raw`${PLAIN}|"[^"\\\r\n]*"|'[^'\r\n]*'|\{\}|\[\]`;
const END = String.raw`(?: +#[^\t\r\n]*| *)(?:\r?\n|$)`;

const LINE = new RegExp(String.raw`( *)(- +)?(?:(${KEY}):(?: +(${VALUE}))?|(${VALUE}))${END}`, 'y');
const BLANK_LINE = new RegExp(String.raw`#[^\t\r\n]*(?:\r?\n|$)|(?:^---)?${END}`, 'y');

export interface Simple {
  value: JsonObject;
  /** Where its first key begins. */
  start: number;
  /** How many entries and items it has. */
  values: number;
}

/** A map or list that further lines may add to, and the column of its keys or dashes. */
interface Open {
  column: number;
  holder: JsonObject | unknown[];
}

/** Undefined for what JSON cannot hold. */
function valueOf(text: string): unknown {
  if (text[0] === '"' || text[0] === "'") return text.slice(1, -1);
  if (text === '{}') return {};
  if (text === '[]') return [];
  const value = scalarValue(text, true, null);
  if (typeof value === 'bigint') return Number(value);
  return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
}

/** A document that is such a map, exactly as the full reader gives it. Undefined for any other. */
export function readSimple(text: string): Simple | undefined {
  const root: JsonObject = {};
  const outer: Open[] = [];
  let inner: Open | undefined;
  /** The last key, if its line had no value. */
  let awaiting: string | undefined;
  let [start, values] = [0, 0];

  for (let at = 0; at < text.length;) {
    LINE.lastIndex = BLANK_LINE.lastIndex = at;
    const line = LINE.exec(text);
    if (!line) {
      if (!BLANK_LINE.test(text)) return undefined;
      at = BLANK_LINE.lastIndex;
      continue;
    }
    const { 1: indent = '', 2: dash, 3: key, 4: written = line[5] } = line;
    const column = indent.length;
    const value = written === undefined ? null : valueOf(written);
    if (value === undefined) return undefined;
    if (!inner) {
      inner = { column, holder: root };
      start = at + column;
    }
    at = LINE.lastIndex;

    // A list's dashes may stand in the column of its key.
    if (awaiting !== undefined && column + (dash ? 1 : 0) > inner.column) {
      const holder = dash ? [] : {};
      (inner.holder as JsonObject)[awaiting] = holder;
      outer.push(inner);
      inner = { column, holder };
    }
    awaiting = undefined;
    while (inner && (inner.column > column || (!dash && Array.isArray(inner.holder)))) inner = outer.pop();
    if (inner?.column !== column || outer.length > MAX_DEPTH / 2 || values > MAX_ENTRIES / 4)
      return undefined;

    if (dash) {
      if (!Array.isArray(inner.holder)) return undefined;
      values += 1;
      if (key === undefined) {
        inner.holder.push(value);
        continue;
      }
      const holder = {};
      inner.holder.push(holder);
      outer.push(inner);
      inner = { column: column + dash.length, holder };
    }
    const name = key && keyOf(scalarValue(key, true, null));
    // That covers a repeated key, and `__proto__`.
    if (name === undefined || name in inner.holder) return undefined;
    (inner.holder as JsonObject)[name] = value;
    values += 1;
    if (written === undefined) awaiting = name;
  }
  return inner && { value: root, start, values };
}
