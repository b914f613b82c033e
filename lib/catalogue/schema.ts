import { EACH_ITEM, type FieldPattern } from '../shared/field-path';

export type SchemaType = 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';

export interface Limits {
  enum?: (string | number | boolean)[];
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  minItems?: number;
  maxItems?: number;
}

export const LIMIT_NAMES = [
  'enum',
  'pattern',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'multipleOf',
  'minItems',
  'maxItems',
] as const satisfies (keyof Limits)[];

/** A schema whose children are `Child`: other schemas in memory, row numbers on disk. */
export interface SchemaOf<Child> extends Limits {
  /** Absent where any value is allowed. */
  type?: SchemaType;
  fields?: Record<string, Child>;
  required?: string[];
  items?: Child;
  /** The schema of each value of a free-form map. */
  values?: Child;
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- a type alias cannot refer to itself here
export interface Schema extends SchemaOf<Schema> {}

export function mapChildren<From, To>(schema: SchemaOf<From>, convert: (child: From) => To): SchemaOf<To> {
  const { fields, items, values, ...own } = schema;
  const result: SchemaOf<To> = own;
  if (fields) {
    result.fields = Object.fromEntries(Object.entries(fields).map(([name, child]) => [name, convert(child)]));
  }
  if (items !== undefined) result.items = convert(items);
  if (values !== undefined) result.values = convert(values);
  return result;
}

export function childSchema(schema: Schema, segment: string): Schema | undefined {
  if (schema.type === 'array') return segment === EACH_ITEM ? schema.items : undefined;
  return schema.fields && Object.hasOwn(schema.fields, segment) ? schema.fields[segment] : schema.values;
}

export function schemaAt(schema: Schema, pattern: FieldPattern): Schema | undefined {
  return pattern.reduce<Schema | undefined>(
    (parent, segment) => parent && childSchema(parent, segment),
    schema,
  );
}

/** The named fields of an object, or the one entry of a list. */
export function namedChildren(schema: Schema): [string, Schema][] {
  return schema.items ? [[EACH_ITEM, schema.items]] : Object.entries(schema.fields ?? {});
}
