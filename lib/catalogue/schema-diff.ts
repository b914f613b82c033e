import { isDeepStrictEqual } from 'node:util';
import {
  ANYTHING,
  childSchema,
  LIMIT_NAMES,
  mustBeSet,
  withFurtherFacts,
  type Schema,
} from '../model/schema';
import { uniqueBy } from '../model/util/collections';
import { EACH_ITEM, type FieldPattern } from '../model/util/field-path';
import type { Difference, FieldDifference, LimitValue, Scalar } from './changelog/types';

export interface PlacedDifference {
  pattern: FieldPattern;
  difference: FieldDifference;
}

export interface SchemaChange {
  change: 'removed' | 'retyped' | 'required' | 'limited';
  pattern: FieldPattern;
}

/** In a path, and as a property's name: every value of a map. */
export const EACH_VALUE = '*';

/** Enough to recognise a Secret or resource reference by. */
const FIELDS_NAMED = 4;

const STRUCTURE = new Set(['type', 'fields', 'required', 'items', 'values']);
const LIMITS_BUT_ENUM = LIMIT_NAMES.filter((name) => name !== 'enum');

function shapeOf({ type, values, intOrString }: Schema): string {
  if (intOrString) return 'int-or-string';
  return values ? 'map' : (type ?? 'any');
}

function typeName(schema: Schema): string {
  if (schema.items) return `list of ${typeName(schema.items)}`;
  return schema.values ? `map of ${typeName(schema.values)}` : shapeOf(schema);
}

function typeWithFields(schema: Schema): string {
  const names = Object.keys(schema.fields ?? {});
  const isSmall = names.length > 0 && names.length <= FIELDS_NAMED;
  return isSmall ? `${typeName(schema)} {${names.join(', ')}}` : typeName(schema);
}

export function valueDifferences(before: readonly Scalar[], after: readonly Scalar[]): Difference[] {
  const added = after.filter((value) => !before.includes(value));
  const removed = before.filter((value) => !after.includes(value));
  return added.length + removed.length > 0 ? [{ change: 'values', added, removed }] : [];
}

export function limitDifferences<Name extends string>(
  names: readonly Name[],
  before: Partial<Record<Name, LimitValue>>,
  after: Partial<Record<Name, LimitValue>>,
): Difference[] {
  return names
    .filter((name) => before[name] !== after[name] && !isDeepStrictEqual(before[name], after[name]))
    .map((limit) => ({ change: 'limit', limit, from: before[limit] ?? null, to: after[limit] ?? null }));
}

export function requirementDifferences(wasRequired: boolean, isRequired: boolean): Difference[] {
  return wasRequired === isRequired ? [] : [{ change: isRequired ? 'required' : 'optional' }];
}

function isBare(schema: Schema): boolean {
  return Object.keys(schema).every((keyword) => STRUCTURE.has(keyword));
}

/** The other keywords, as limits. What an unchecked one says is known only by its digest. */
function keywordsOf(schema: Schema): Record<string, LimitValue | undefined> {
  const { nullable, embeddedResource, unchecked } = schema;
  return { nullable, default: JSON.stringify(schema.default), embeddedResource, ...unchecked };
}

function ownDifferences(before: Schema, after: Schema): Difference[] {
  // A scan compares every field of every CRD, and most have nothing but a type.
  if (isBare(before) && isBare(after)) return [];
  const [was, is] = [keywordsOf(before), keywordsOf(after)];
  return [
    ...(before.enum && after.enum ? valueDifferences(before.enum, after.enum) : []),
    ...limitDifferences(before.enum && after.enum ? LIMITS_BUT_ENUM : LIMIT_NAMES, before, after),
    ...limitDifferences(Object.keys({ ...was, ...is }), was, is),
  ];
}

/** Every difference, harmless ones too. Nothing is listed below a field that is added, removed or retyped. */
export function diffFields(
  older: Schema,
  newer: Schema,
  top: FieldPattern,
  isRetyped = (before: Schema, after: Schema): boolean => shapeOf(before) !== shapeOf(after),
): PlacedDifference[] {
  const found: PlacedDifference[] = [];

  function note(pattern: FieldPattern, ...differences: FieldDifference[]): void {
    for (const difference of differences)
      found.push({ pattern: pattern.length > 0 ? pattern : top, difference });
  }

  function compareField(before: Schema, after: Schema, name: string, pattern: FieldPattern): void {
    const was = before.fields && Object.hasOwn(before.fields, name) ? before.fields[name] : undefined;
    const is = childSchema(after, name) ?? (after.type || after.fields ? undefined : ANYTHING);
    const isRequired = mustBeSet(after, name);
    if (was && !is) return note(pattern, { change: 'removed', type: typeName(was) });
    if (!was && is && after.fields && Object.hasOwn(after.fields, name))
      return note(pattern, { change: 'added', type: typeName(is), isRequired });
    note(pattern, ...requirementDifferences(mustBeSet(before, name), isRequired));
    if (was && is) compare(was, is, pattern);
  }

  function compare(before: Schema, after: Schema, pattern: FieldPattern): void {
    if (before === after) return;
    if (isRetyped(before, after))
      return note(pattern, { change: 'retyped', from: typeWithFields(before), to: typeWithFields(after) });
    note(pattern, ...ownDifferences(before, after));
    if (before.fields ?? after.fields ?? after.required) {
      const names = Object.keys(before.fields ?? {}).concat(
        Object.keys(after.fields ?? {}),
        after.required ?? [],
      );
      for (const name of [...new Set(names)].sort()) compareField(before, after, name, [...pattern, name]);
    }
    if (before.items && after.items) compare(before.items, after.items, [...pattern, EACH_ITEM]);
    if (before.values && after.values) compare(before.values, after.values, [...pattern, EACH_VALUE]);
  }

  const [was, is] = [withFurtherFacts(older, newer), withFurtherFacts(newer, older)];
  compare(was.root ?? ANYTHING, is.root ?? ANYTHING, []);
  compare(was, is, top);
  return found;
}

export function requiresField(difference: FieldDifference): boolean {
  return difference.change === 'required' || (difference.change === 'added' && difference.isRequired);
}

function refusesType(before: Schema, after: Schema): boolean {
  if (after.intOrString) return !before.intOrString && before.type !== 'string' && before.type !== 'integer';
  if (after.type === undefined) return false;
  return before.type !== after.type || (before.values !== undefined && after.values === undefined);
}

function changeOf(difference: FieldDifference): SchemaChange['change'] | null {
  if (difference.change === 'removed' || difference.change === 'retyped') return difference.change;
  if (difference.change === 'values') return difference.removed.length > 0 ? 'limited' : null;
  if (difference.change !== 'limit') return requiresField(difference) ? 'required' : null;
  const { limit, to } = difference;
  if (limit === 'default' || limit === 'embeddedResource') return null;
  return (limit === 'nullable' ? to === null : to !== null) ? 'limited' : null;
}

/** The differences that could reject a value that `before` accepts, but for those in the values of a map. */
export function diffSchemas(before: Schema, after: Schema, top: FieldPattern): SchemaChange[] {
  const changes = diffFields(before, after, top, refusesType).flatMap(({ pattern, difference }) => {
    const change = changeOf(difference);
    return change && !pattern.includes(EACH_VALUE, top.length) ? [{ change, pattern }] : [];
  });
  return uniqueBy(changes, (change) => JSON.stringify(change));
}
