import { isObject } from '../model/util/json';
import type { Pieces } from './pieces';

const ITEMS_AT_ONCE = 50;

/** A list whose items are made as they are written. */
export class LazyList<Item> {
  constructor(
    readonly items: Item[],
    readonly toJson: (item: Item) => unknown = (item) => item,
  ) {}
}

/** The items of a list at this depth, without its brackets. Inside as many lists, they come out indented. */
function itemsText(items: unknown[], depth: number, indent: number): string {
  let nested: unknown = items;
  let [opening, closing] = [1, 1 + lineAt(depth, indent).length];
  for (let level = 0; level < depth; level += 1) {
    nested = [nested];
    opening += 1 + lineAt(level + 1, indent).length;
    closing += 1 + lineAt(level, indent).length;
  }
  return JSON.stringify(nested, null, indent).slice(opening, -closing);
}

function lineAt(depth: number, indent: number): string {
  return indent > 0 ? `\n${' '.repeat(depth * indent)}` : '';
}

function* listPieces<Item>({ items, toJson }: LazyList<Item>, depth: number, indent: number): Pieces {
  if (items.length === 0) return yield '[]';
  for (let start = 0; start < items.length; start += ITEMS_AT_ONCE) {
    const some = items.slice(start, start + ITEMS_AT_ONCE).map(toJson);
    yield `${start === 0 ? '[' : ','}${itemsText(some, depth, indent)}`;
  }
  yield `${lineAt(depth, indent)}]`;
}

/** What `JSON.stringify` writes of plain data. */
export function* jsonPieces(value: unknown, indent: number, depth = 0): Pieces {
  const isList = Array.isArray(value);
  if (value instanceof LazyList) return yield* listPieces(value, depth, indent);
  if (isList && value.length > ITEMS_AT_ONCE) return yield* listPieces(new LazyList(value), depth, indent);
  if (!isList && !isObject(value)) return yield JSON.stringify(value ?? null);

  const entries = Object.entries(value).filter(([, member]) => isList || member !== undefined);
  const [open, close] = isList ? '[]' : '{}';
  for (const [index, [key, member]] of entries.entries()) {
    const name = isList ? '' : `${JSON.stringify(key)}:${indent > 0 ? ' ' : ''}`;
    yield `${index === 0 ? open : ','}${lineAt(depth + 1, indent)}${name}`;
    yield* jsonPieces(member, indent, depth + 1);
  }
  yield `${entries.length > 0 ? lineAt(depth, indent) : open}${close}`;
}
