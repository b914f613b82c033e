/** Stands in a path for every item of a range. */
export const EACH = '[]';

// Longer ones would let a chain of variables cost the square of its length.
const MAX_PATH_LENGTH = 32;

/** Where a value lies: under the template's data (root 0), or under some result that is not followed. */
export interface Place {
  root: number;
  path: string[];
}

/** What is known of a value without running the template. */
export interface Value extends Place {
  /** Reached from the data itself, and not through a variable or a rebound dot. */
  isDirect?: boolean;
  /** A Go struct, whose fields are no keys. */
  isStruct?: boolean;
  text?: string;
  truth?: boolean;
  /** The places that exist if it is true, and if it is false. */
  ifTrue?: Place[];
  ifFalse?: Place[];
}

export const DATA: Value = { root: 0, path: [], isDirect: true };

export interface Scope {
  outer: Scope | null;
  dot: Value;
  variables: Map<string, Value>;
  /** The places that a guard has shown to exist. */
  present: Set<string>;
  isConditional: boolean;
}

export function innerScope(outer: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...outer, outer, variables: new Map(), present: new Set(), ...changes };
}

export function nearest(scope: Scope | null, fits: (scope: Scope) => boolean): Scope | null {
  return scope === null || fits(scope) ? scope : nearest(scope.outer, fits);
}

/** Null past the limit. */
export function below({ root, path, isDirect, isStruct }: Value, keys: string[]): Value | null {
  if (path.length + keys.length > MAX_PATH_LENGTH) return null;
  return { root, path: [...path, ...keys], isDirect, isStruct };
}

function prefixKeys({ root, path }: Place): string[] {
  let prefix = String(root);
  return path.map((key) => (prefix += ` ${key.length}:${key}`));
}

export function assume(scope: Scope, places: Place[] = []): Scope {
  for (const key of places.flatMap(prefixKeys)) scope.present.add(key);
  return scope;
}

/** How many of the leading keys are known to exist. */
export function guardedLength(scope: Scope, place: Place): number {
  return (
    prefixKeys(place).findLastIndex((key) =>
      nearest(scope, ({ present }) => present.size > 0 && present.has(key)),
    ) + 1
  );
}
