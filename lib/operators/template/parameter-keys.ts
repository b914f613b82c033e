import { stableId } from '../../model/stable-id';
import { isObject } from '../../model/util/json';
import { EACH } from './go-template/scope';

const MAX_DEPTH = 10;
/** Marks a list without items, under which no read can fail. */
const EMPTY = '[empty]';

/** Of a list, the paths that all of its items have. */
function pathsIn(value: unknown, depth: number): string[][] {
  if (depth >= MAX_DEPTH) return [[EMPTY]];
  if (isObject(value))
    return Object.entries(value).flatMap(([key, inner]) =>
      [[], ...pathsIn(inner, depth + 1)].map((path) => [key, ...path]),
    );
  if (!Array.isArray(value)) return [];
  if (value.length === 0) return [[EMPTY]];
  const shared = value
    .map((item) => pathsIn(item, depth + 1))
    .reduce((common, paths) => {
      const own = new Set(paths.map((path) => JSON.stringify(path)));
      return common.filter((path) => own.has(JSON.stringify(path)));
    });
  return [[], ...shared].map((path) => [EACH, ...path]);
}

/** Digests, because even the keys of a parameter's value are not to be shown. */
export function keysOf(value: unknown): string[] {
  return pathsIn(value, 0).map((path) => stableId(...path));
}

export function hasPath(keys: string[], path: string[]): boolean {
  const endsEarly = (length: number): boolean =>
    (path[length] === EACH || length >= MAX_DEPTH) &&
    keys.includes(stableId(...path.slice(0, length), EMPTY));
  return keys.includes(stableId(...path)) || path.some((_, length) => endsEarly(length));
}
