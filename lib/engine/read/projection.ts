import { childSchema, type Schema } from '../../model/schema';
import { EACH_ITEM } from '../../model/util/field-path';
import { asObject, isObject, parseJson, setField, type JsonObject } from '../../model/util/json';
import { hasType } from '../validate/validate';

const PROPERTY_BAG = '$propertyBag';

interface Doubts {
  /** Whether stored values were left over. One of them could be the author's field under a new name. */
  hasLeftovers: boolean;
  /** Whether a value in a property bag could not be decoded. */
  hasUndecodable: boolean;
}

/** Bags are keyed by Go names, and a storage version may change a field's letter case. */
function looseName(name: string): string {
  return name.replace(/[^a-z0-9]/gi, '').toLowerCase();
}

function childrenOf(schemas: Schema[], name: string): Schema[] {
  const children: Schema[] = [];
  for (const schema of schemas) {
    const child = childSchema(schema, name);
    if (child && !children.includes(child)) children.push(child);
  }
  return children;
}

function authorsName(key: string, schemas: Schema[]): string | undefined {
  if (schemas.some(({ fields }) => fields && Object.hasOwn(fields, key))) return key;
  const wanted = looseName(key);
  return schemas
    .flatMap(({ fields }) => Object.keys(fields ?? {}))
    .find((name) => looseName(name) === wanted);
}

/** A bag holds strings as they are, and everything else as JSON. */
function decode(text: unknown, schemas: Schema[]): unknown {
  if (typeof text !== 'string') return undefined;
  const parsed = parseJson(text);
  const fits = ({ type }: Schema): boolean =>
    type === undefined || (type !== 'string' && hasType(parsed, type));
  if (parsed !== undefined && schemas.some(fits)) return parsed;
  return schemas.some(({ type }) => type === 'string') ? text : undefined;
}

function projectObject(stored: JsonObject, schemas: Schema[], doubts: Doubts): JsonObject {
  const isFreeForm = schemas.some((schema) => schema.values);
  const fields: JsonObject = {};

  for (const key of Object.keys(stored)) {
    if (key === PROPERTY_BAG) continue;
    const name = isFreeForm ? key : authorsName(key, schemas);
    if (name === undefined) doubts.hasLeftovers = true;
    else setField(fields, name, stored[key]);
  }
  for (const [key, text] of Object.entries(asObject(stored[PROPERTY_BAG]))) {
    const name = authorsName(key, schemas);
    const value = name === undefined ? undefined : decode(text, childrenOf(schemas, name));
    if (name === undefined) doubts.hasLeftovers = true;
    else if (value === undefined) doubts.hasUndecodable = true;
    else if (!Object.hasOwn(fields, name)) setField(fields, name, value);
  }
  for (const name of Object.keys(fields)) {
    const value = fields[name];
    if (typeof value === 'object') setField(fields, name, project(value, childrenOf(schemas, name), doubts));
  }
  return fields;
}

function project(value: unknown, schemas: Schema[], doubts: Doubts): unknown {
  if (schemas.some(({ type }) => type === undefined)) return value;
  if (Array.isArray(value)) return value.map((item) => project(item, childrenOf(schemas, EACH_ITEM), doubts));
  const objects = schemas.filter(({ type }) => type === 'object');
  return isObject(value) && objects.length > 0 ? projectObject(value, objects, doubts) : value;
}

/**
 * Turns a spec in its storage shape back into what the author wrote. `schemas` are all that the author's
 * version has had, so that a wrong guess of the installed release cannot drop a field that matters.
 */
export function projectSpec(stored: JsonObject, schemas: Schema[]): Doubts & { spec: JsonObject } {
  const doubts: Doubts = { hasLeftovers: false, hasUndecodable: false };
  const own: JsonObject = {};
  for (const key of Object.keys(stored)) if (key !== 'originalVersion') setField(own, key, stored[key]);
  return { spec: projectObject(own, schemas, doubts), ...doubts };
}
