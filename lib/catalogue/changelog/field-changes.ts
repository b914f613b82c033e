import type { Schema } from '../../model/schema';
import { formatPath, valuesAt, type FieldPattern } from '../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../model/util/json';
import { diffFields, EACH_VALUE, requiresField, type PlacedDifference } from '../schema-diff';
import type { Difference, FieldChange, FieldDifference } from './types';
import { describe } from './wording';

const WIDENINGS = new Set(['integer number', 'integer int-or-string', 'string int-or-string']);

function tightens({ limit, from, to }: Difference & { change: 'limit' }): boolean {
  if (limit === 'default') return false;
  if (limit === 'nullable') return to === null;
  if (typeof from !== 'number' || typeof to !== 'number') return to !== null;
  if (limit === 'multipleOf') return from % to !== 0;
  return limit.startsWith('min') ? to > from : to < from;
}

function isBreaking(difference: FieldDifference): boolean {
  switch (difference.change) {
    case 'retyped':
      return difference.to !== 'any' && !WIDENINGS.has(`${difference.from} ${difference.to}`);
    case 'values':
      return difference.removed.length > 0;
    case 'limit':
      return tightens(difference);
    default:
      return difference.change === 'removed' || requiresField(difference);
  }
}

function valuesMatching(document: JsonObject, pattern: FieldPattern): unknown[] {
  const keysOf = (value: unknown, segment: string): string[] =>
    segment === EACH_VALUE ? Object.keys(asObject(value)) : [segment];
  return pattern.reduce<unknown[]>(
    (values, segment) =>
      values.flatMap((value) => keysOf(value, segment).flatMap((key) => valuesAt(value, [key]))),
    [document],
  );
}

/** By presence alone: a masked value says nothing of whether the real one fits. */
function presenceIn(
  { pattern, difference }: PlacedDifference,
  document: JsonObject,
): Pick<FieldChange, 'isSet' | 'isMissing'> {
  const lacksField = (parent: unknown): boolean =>
    isObject(parent) && valuesAt(parent, pattern.slice(-1)).length === 0;
  const parents = valuesMatching({ spec: document.spec ?? {} }, pattern.slice(0, -1));
  return {
    isSet: valuesMatching(document, pattern).length > 0,
    isMissing: requiresField(difference) && parents.some(lacksField),
  };
}

function pathOf(pattern: FieldPattern): string {
  return formatPath(pattern).replaceAll(formatPath([EACH_VALUE]), `.${EACH_VALUE}`);
}

/** The changes between two specs, in the order of their paths. */
export function fieldChanges(before: Schema, after: Schema, document?: JsonObject): FieldChange[] {
  return diffFields(before, after, ['spec']).map((found) => ({
    path: pathOf(found.pattern),
    ...found.difference,
    summary: describe(found.difference),
    isBreaking: isBreaking(found.difference),
    ...(document && presenceIn(found, document)),
  }));
}
