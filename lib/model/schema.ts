import { remember } from './util/collections';
import { EACH_ITEM, type FieldPath, type FieldPattern } from './util/field-path';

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
  /** Kept only where the API server checks it. */
  format?: string;
  exclusiveMinimum?: true;
  exclusiveMaximum?: true;
  minProperties?: number;
  maxProperties?: number;
  /** No two entries are equal: `x-kubernetes-list-type: set`. */
  uniqueItems?: true;
  /** No two entries agree in all of these fields: `x-kubernetes-list-map-keys`. */
  listMapKeys?: string[];
}

/** The limits that older catalogues did not record. */
const FURTHER_LIMIT_NAMES = [
  'format',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'minProperties',
  'maxProperties',
  'uniqueItems',
  'listMapKeys',
] as const satisfies (keyof Limits)[];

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
  ...FURTHER_LIMIT_NAMES,
] as const satisfies (keyof Limits)[];

/** A schema whose children are `Child`: other schemas in memory, row numbers on disk. */
export interface SchemaOf<Child> extends Limits {
  /** Absent where any value is allowed, but for `intOrString`. */
  type?: SchemaType;
  intOrString?: true;
  nullable?: true;
  default?: unknown;
  /** It is a Kubernetes object of its own: `x-kubernetes-embedded-resource`. */
  embeddedResource?: true;
  /** The keywords that the validator does not know, each with a digest of what it says. */
  unchecked?: Record<string, string>;
  fields?: Record<string, Child>;
  required?: string[];
  items?: Child;
  /** The schema of each value of a free-form map. */
  values?: Child;
  /** On a spec: what the CRD asks of the object around it, if anything. */
  root?: Child;
  /** In memory: it is from a file that recorded no `FURTHER_FACTS`, so their absence says nothing. */
  isBasic?: true;
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- a type alias cannot refer to itself here
export interface Schema extends SchemaOf<Schema> {}

export const ANYTHING: Schema = {};

const FURTHER_FACTS = [
  ...FURTHER_LIMIT_NAMES,
  'intOrString',
  'nullable',
  'default',
  'embeddedResource',
  'unchecked',
  'root',
] as const satisfies (keyof Schema)[];

export function mapChildren<From, To>(schema: SchemaOf<From>, convert: (child: From) => To): SchemaOf<To> {
  const { fields, items, values, root, ...own } = schema;
  const result: SchemaOf<To> = own;
  if (fields) {
    result.fields = Object.fromEntries(Object.entries(fields).map(([name, child]) => [name, convert(child)]));
  }
  if (items !== undefined) result.items = convert(items);
  if (values !== undefined) result.values = convert(values);
  if (root !== undefined) result.root = convert(root);
  return result;
}

/** A basic schema with the further facts of `other`, at every place where the two have the same type. */
export function withFurtherFacts(schema: Schema, other: Schema | undefined): Schema {
  if (!schema.isBasic || !other || schema.type !== other.type) return schema;
  // Nothing at all was kept of a field without a type.
  if (schema.type === undefined) return other;
  const { fields, items, values } = schema;
  const result = { ...schema };
  for (const name of FURTHER_FACTS) Object.assign(result, { [name]: other[name] });
  if (fields) {
    result.fields = Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [
        name,
        withFurtherFacts(field, childSchema(other, name)),
      ]),
    );
  }
  if (items) result.items = withFurtherFacts(items, other.items);
  if (values) result.values = withFurtherFacts(values, other.values);
  return result;
}

/** The API server fills a default in before it looks for what is required. */
export function mustBeSet({ required, fields }: Schema, name: string): boolean {
  return required !== undefined && required.includes(name) && fields?.[name]?.default === undefined;
}

/** A whole object. Its metadata has rules of its own, and the API server ignores the status of what is applied. */
export const objectSchemaOf = remember((spec: Schema): Schema => ({
  ...spec.root,
  type: 'object',
  fields: {
    apiVersion: ANYTHING,
    kind: ANYTHING,
    metadata: ANYTHING,
    status: ANYTHING,
    ...spec.root?.fields,
    spec,
  },
}));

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

/** `key`: a `{name, key}` reference to one value of a Secret. `map`: a `{name}` reference to all of it. */
export type SecretReferenceShape = 'key' | 'map';

export type SecretFields = ReadonlyMap<string, SecretReferenceShape>;

export interface Violation {
  /** `null` is refused by server-side apply alone, so `validate` never reports it. */
  problem: 'unknown-field' | 'type' | 'required' | 'limit' | 'null';
  path: FieldPath;
  /** Completes "The field …". It comes from the schema alone, so it never holds the user's value. */
  constraint: string;
}
