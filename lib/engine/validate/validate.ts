import { RE2JS } from 're2js';
import { testOfFormat } from '../../catalogue/string-formats';
import {
  ANYTHING,
  childSchema,
  LIMIT_NAMES,
  type Schema,
  type SchemaType,
  type Violation,
} from '../../model/schema';
import { compareText, memoize, remember } from '../../model/util/collections';
import type { FieldPath } from '../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../model/util/json';
import { listSome } from '../../model/util/words';
import { METADATA, metadataViolations } from './metadata';

const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'an object',
  array: 'a list',
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

const ENUM_VALUES_SHOWN = 12;
const MAX_INT64 = 2 ** 63;
// The API server's allowance for binary fractions.
const MULTIPLE_TOLERANCE = 1e-9;

// CRD patterns are Go's RE2, which has `(?i)` and runs in linear time.
const compile = memoize((pattern: string) => RE2JS.compile(pattern));

export function hasType(value: unknown, type: SchemaType): boolean {
  if (type === 'object') return isObject(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'integer') return Number.isInteger(value) && Math.abs(Number(value)) <= MAX_INT64;
  return typeof value === type;
}

function outOfRange(size: () => number, unit: string, min?: number, max?: number): string | undefined {
  if (min !== undefined && size() < min) return `must be at least ${min}${unit}`;
  if (max !== undefined && size() > max) return `must be at most ${max}${unit}`;
  return undefined;
}

function isMultiple(value: number, factor: number): boolean {
  // For a whole number, the API server cuts the factor's fraction off.
  if (Number.isInteger(value)) return value % Math.trunc(factor) === 0;
  const times = value / factor;
  return Math.abs(times - Math.round(times)) <= Math.abs(times) * MULTIPLE_TOLERANCE;
}

function brokenNumberLimit(value: number, schema: Schema): string | undefined {
  const { multipleOf, minimum, maximum } = schema;
  if (multipleOf && !isMultiple(value, multipleOf)) return `must be a multiple of ${multipleOf}`;
  if (schema.exclusiveMinimum && value <= (minimum ?? -Infinity)) return `must be more than ${minimum}`;
  if (schema.exclusiveMaximum && value >= (maximum ?? Infinity)) return `must be less than ${maximum}`;
  return outOfRange(() => value, '', minimum, maximum);
}

/** A field as the API server validates it: with its default, and without a null that its schema has no place for. */
function settled(object: JsonObject, name: string, schema: Schema | undefined): unknown {
  const value = Object.hasOwn(object, name) ? object[name] : undefined;
  if (value !== undefined && value !== null) return value;
  const field = schema && childSchema(schema, name);
  return value === null && field?.nullable ? null : field?.default;
}

function countFields(object: JsonObject, schema: Schema): number {
  const names = Object.keys({ ...object, ...schema.fields });
  return names.filter((name) => settled(object, name, schema) !== undefined).length;
}

function hasRepeats(values: unknown[]): boolean {
  const inOrder = (_: string, value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)))
      : value;
  return new Set(values.map((value) => JSON.stringify(value, inOrder))).size < values.length;
}

function brokenListLimit(list: unknown[], schema: Schema): string | undefined {
  const { uniqueItems, listMapKeys: keys, items } = schema;
  if (uniqueItems && hasRepeats(list)) return 'must not repeat an entry';
  if (keys && hasRepeats(list.map((item) => keys.map((key) => settled(asObject(item), key, items)))))
    return `must not have two entries with the same ${keys.join(' and ')}`;
  return outOfRange(() => list.length, ' entries long', schema.minItems, schema.maxItems);
}

function brokenLimit(value: unknown, schema: Schema): string | undefined {
  if (schema.enum && !schema.enum.some((allowed) => allowed === value)) {
    return `must be one of ${listSome(schema.enum.map(String), ENUM_VALUES_SHOWN)}`;
  }
  if (typeof value === 'string') {
    if (schema.pattern && !compile(schema.pattern).test(value)) return `must match ${schema.pattern}`;
    if (schema.format && testOfFormat(schema.format)?.(value) === false)
      return `must have the format ${schema.format}`;
    return outOfRange(() => [...value].length, ' characters long', schema.minLength, schema.maxLength);
  }
  if (typeof value === 'number') return brokenNumberLimit(value, schema);
  if (Array.isArray(value)) return brokenListLimit(value, schema);
  if (!isObject(value)) return undefined;
  const { minProperties, maxProperties } = schema;
  return outOfRange(() => countFields(value, schema), ' entries long', minProperties, maxProperties);
}

interface Walk {
  /** Grows and shrinks with the walk. */
  path: FieldPath[number][];
  found: Violation[];
}

/** What the walk asks of a schema. Schemas have too many shapes for V8 to read them quickly, and these have one. */
interface Step {
  schema: Schema;
  type: SchemaType | undefined;
  isNullable: boolean;
  hasLimit: boolean;
  /** Whether an object's keys are checked. */
  hasFields: boolean;
  isEmbedded: boolean;
  required: string[];
  /** Those of the named fields that have been asked for. */
  fields: Map<string, Step>;
}

const stepOf = remember((schema: Schema): Step => ({
  schema,
  type: schema.type,
  isNullable: schema.nullable === true,
  hasLimit: LIMIT_NAMES.some((name) => schema[name] !== undefined),
  hasFields: Boolean(schema.type ?? schema.fields),
  isEmbedded: schema.embeddedResource === true,
  required: schema.required ?? [],
  fields: new Map(),
}));

function fieldStep({ schema, fields }: Step, name: string): Step | undefined {
  const known = fields.get(name);
  if (known) return known;
  const child = childSchema(schema, name);
  // A map's keys are the author's, and without number.
  if (child && child !== schema.values) fields.set(name, stepOf(child));
  return child && stepOf(child);
}

function report(walk: Walk, problem: Violation['problem'], constraint: string, ...below: string[]): void {
  walk.found.push({ problem, path: [...walk.path, ...below], constraint });
}

function visitChild(
  value: unknown,
  segment: string | number,
  step: Step,
  passed: Step | undefined,
  walk: Walk,
): void {
  if (step === passed) return;
  walk.path.push(segment);
  visit(value, step, passed, walk);
  walk.path.pop();
}

function visitFields(object: JsonObject, step: Step, passed: Step | undefined, walk: Walk): void {
  for (const name of step.required) {
    if (settled(object, name, step.schema) === undefined) report(walk, 'required', 'is required', name);
  }
  for (const name of Object.keys(object)) {
    const child = fieldStep(step, name);
    const value = object[name];
    if (value === undefined) continue;
    if (!child) report(walk, 'unknown-field', 'is not a known field', name);
    // The API server drops a null before it validates, unless the field is nullable.
    else if (value !== null || child.isNullable)
      visitChild(value, name, child, passed && fieldStep(passed, name), walk);
  }
  if (step.isEmbedded) walk.found.push(...validateMetadata(object, walk.path));
}

function wrongType(value: unknown, { schema, type, isNullable }: Step): string | undefined {
  if (value === null && isNullable) return undefined;
  if (type !== undefined) return hasType(value, type) ? undefined : `must be ${TYPE_NAMES[type]}`;
  return schema.intOrString && !hasType(value, 'string') && !hasType(value, 'integer')
    ? 'must be a whole number or a string'
    : undefined;
}

function visit(value: unknown, step: Step, passed: Step | undefined, walk: Walk): void {
  const { schema } = step;
  if (step === passed || schema === ANYTHING) return;
  if (value === null && !step.isNullable && schema.default !== undefined) return;
  const type = wrongType(value, step);
  if (type) return report(walk, 'type', type);
  const constraint = step.hasLimit && brokenLimit(value, schema);
  if (constraint) report(walk, 'limit', constraint);

  if (isObject(value)) {
    if (step.hasFields) visitFields(value, step, passed, walk);
  } else if (Array.isArray(value) && schema.items) {
    const [items, passedItems] = [stepOf(schema.items), passed?.schema.items && stepOf(passed.schema.items)];
    value.forEach((item, index) => visitChild(item, index, items, passedItems, walk));
  }
}

/**
 * What an API server with strict field validation would reject. `passed` is a schema that accepts the value.
 * The catalogue keeps each distinct subtree once, so what the two have in common needs no second look.
 */
export function validate(value: unknown, schema: Schema, path: FieldPath = [], passed?: Schema): Violation[] {
  const walk: Walk = { path: [...path], found: [] };
  visit(value, stepOf(schema), passed && stepOf(passed), walk);
  return walk.found;
}

/** What the API server refuses in the metadata of any object. `path` leads to one that is embedded in another. */
export function validateMetadata(object: JsonObject, path: FieldPath = []): Violation[] {
  const metadata = object.metadata ?? {};
  const at = [...path, 'metadata'];
  const misshapen = validate(metadata, METADATA, at);
  return isObject(metadata)
    ? [...misshapen, ...metadataViolations(metadata, at, path.length > 0)]
    : misshapen;
}
