import { isObject } from './json';

/** One place in an object: keys and list positions. */
export type FieldPath = readonly (string | number)[];

/** A place in a schema: keys, and `EACH_ITEM` for every entry of a list. */
export type FieldPattern = readonly string[];

export const EACH_ITEM = '[]';

const PLAIN_KEY = /^[\w$-]+$/;

/** Reads `a.b[0].c`, or `a.b[].c` for a pattern. */
export function formatPath(path: FieldPath): string {
  return path
    .map((segment, index) => {
      if (typeof segment === 'number') return `[${segment}]`;
      if (segment === EACH_ITEM) return segment;
      if (!PLAIN_KEY.test(segment)) return `[${JSON.stringify(segment)}]`;
      return index === 0 ? segment : `.${segment}`;
    })
    .join('');
}

/** The reverse of `formatPath`, for a pattern whose keys are plain. */
export function parsePattern(text: string): FieldPattern {
  return text.match(/\[\]|[^.[\]]+/g) ?? [];
}

export function toPattern(path: FieldPath): FieldPattern {
  return path.map((segment) => (typeof segment === 'number' ? EACH_ITEM : segment));
}

/** Every value at a path or pattern. Null counts as absent, as it does for the API server. */
export function valuesAt(root: unknown, path: FieldPath, from = 0): unknown[] {
  let value = root;
  for (let index = from; index < path.length; index += 1) {
    const segment = path[index] as string | number;
    if (!Array.isArray(value))
      value = isObject(value) && Object.hasOwn(value, segment) ? value[segment] : null;
    else if (segment === EACH_ITEM) return value.flatMap((item) => valuesAt(item, path, index + 1));
    else value = typeof segment === 'number' ? value[segment] : null;
  }
  return value === undefined || value === null ? [] : [value];
}
