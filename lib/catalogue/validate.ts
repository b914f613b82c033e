import { RE2JS } from 're2js';
import { memoize } from '../shared/collections';
import type { FieldPath } from '../shared/field-path';
import { isObject, type JsonObject } from '../shared/json';
import { listSome } from '../shared/words';
import { childSchema, type Schema, type SchemaType } from './schema';

export interface Violation {
  problem: 'unknown-field' | 'type' | 'required' | 'limit';
  path: FieldPath;
  /** Completes "The field …". It comes from the schema alone, so it never holds the user's value. */
  demand: string;
}

const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'an object',
  array: 'a list',
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

const ENUM_VALUES_SHOWN = 12;

// CRD patterns are Go's RE2, which has `(?i)` and runs in linear time.
const compile = memoize((pattern: string) => RE2JS.compile(pattern));

export function hasType(value: unknown, type: SchemaType): boolean {
  if (type === 'object') return isObject(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'integer') return Number.isInteger(value);
  return typeof value === type;
}

function outOfRange(size: () => number, unit: string, min?: number, max?: number): string | undefined {
  if (min !== undefined && size() < min) return `must be at least ${min}${unit}`;
  if (max !== undefined && size() > max) return `must be at most ${max}${unit}`;
  return undefined;
}

function brokenLimit(value: unknown, schema: Schema): string | undefined {
  if (schema.enum && !schema.enum.some((allowed) => allowed === value)) {
    return `must be one of ${listSome(schema.enum.map(String), ENUM_VALUES_SHOWN)}`;
  }
  if (typeof value === 'string') {
    if (schema.pattern && !compile(schema.pattern).test(value)) return `must match ${schema.pattern}`;
    return outOfRange(() => [...value].length, ' characters long', schema.minLength, schema.maxLength);
  }
  if (typeof value === 'number') {
    if (schema.multipleOf && value % schema.multipleOf !== 0)
      return `must be a multiple of ${schema.multipleOf}`;
    return outOfRange(() => value, '', schema.minimum, schema.maximum);
  }
  if (Array.isArray(value))
    return outOfRange(() => value.length, ' entries long', schema.minItems, schema.maxItems);
  return undefined;
}

function visitFields(object: JsonObject, schema: Schema, path: FieldPath, found: Violation[]): void {
  for (const name of schema.required ?? []) {
    if (object[name] === undefined || object[name] === null) {
      found.push({ problem: 'required', path: [...path, name], demand: 'is required' });
    }
  }
  for (const [name, value] of Object.entries(object)) {
    const child = childSchema(schema, name);
    if (!child)
      found.push({ problem: 'unknown-field', path: [...path, name], demand: 'is not a known field' });
    // The API server drops a known field that is null before it validates.
    else if (value !== null) visit(value, child, [...path, name], found);
  }
}

function visit(value: unknown, schema: Schema, path: FieldPath, found: Violation[]): void {
  if (schema.type === undefined) return;
  if (!hasType(value, schema.type)) {
    found.push({ problem: 'type', path, demand: `must be ${TYPE_NAMES[schema.type]}` });
    return;
  }
  const demand = brokenLimit(value, schema);
  if (demand) found.push({ problem: 'limit', path, demand });

  const { items } = schema;
  if (isObject(value)) visitFields(value, schema, path, found);
  else if (Array.isArray(value) && items)
    value.forEach((item, index) => visit(item, items, [...path, index], found));
}

/** What an API server with strict field validation would reject. */
export function validate(value: unknown, schema: Schema, path: FieldPath = []): Violation[] {
  const found: Violation[] = [];
  visit(value, schema, path, found);
  return found;
}
