import { formatPath, type FieldPath } from '../../../model/util/field-path';
import { asObject, type JsonObject } from '../../../model/util/json';

/** A change to the keys of the mapping at `parent`. */
export type FieldOperation = { parent: FieldPath } & (
  | { type: 'drop'; key: string }
  | { type: 'rename'; key: string; to: string }
  /** The entries under `key` take its place. */
  | { type: 'hoist'; key: string }
  /** The entries move under a new key. */
  | { type: 'nest'; keys: string[]; under: string }
);

export type Operation = FieldOperation | { type: 'version'; to: string };

function changeKeys(object: JsonObject, operation: FieldOperation): JsonObject {
  const entries = Object.entries(object).flatMap(([key, value]): [string, unknown][] => {
    if (operation.type === 'nest') {
      const { keys, under } = operation;
      if (key === keys[0]) return [[under, Object.fromEntries(keys.map((inner) => [inner, object[inner]]))]];
      return keys.includes(key) ? [] : [[key, value]];
    }
    if (key !== operation.key) return [[key, value]];
    if (operation.type === 'rename') return [[operation.to, value]];
    return operation.type === 'hoist' ? Object.entries(asObject(value)) : [];
  });
  return Object.fromEntries(entries);
}

function changeAt(value: unknown, [segment, ...rest]: FieldPath, operation: FieldOperation): unknown {
  if (segment === undefined) return changeKeys(asObject(value), operation);
  if (Array.isArray(value))
    return value.with(Number(segment), changeAt(value[Number(segment)], rest, operation));
  return { ...asObject(value), [segment]: changeAt(asObject(value)[segment], rest, operation) };
}

/** What the object must read as once the operation is made in its text. */
export function applyOperation(object: JsonObject, operation: Operation): JsonObject {
  return operation.type === 'version'
    ? { ...object, apiVersion: operation.to }
    : asObject(changeAt(object, operation.parent, operation));
}

export function describeOperation(operation: Operation): string {
  if (operation.type === 'version') return `apiVersion becomes ${operation.to}`;
  const { parent } = operation;
  if (operation.type === 'nest')
    return `${operation.keys.join(', ')} of ${formatPath(parent)} go under ${operation.under}`;
  const field = formatPath([...parent, operation.key]);
  if (operation.type === 'rename') return `${field} becomes ${operation.to}`;
  return operation.type === 'drop' ? `${field} is dropped` : `the fields of ${field} move up a level`;
}
