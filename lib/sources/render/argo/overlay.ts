import { valuesAt } from '../../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import type { Located } from '../located';

function merged(low: unknown, high: JsonObject): JsonObject {
  const entries = new Map(Object.entries(asObject(low)));
  for (const [key, value] of Object.entries(high))
    if (value === null) entries.delete(key);
    else entries.set(key, isObject(value) ? merged(entries.get(key), value) : value);
  return Object.fromEntries(entries);
}

/** A JSON merge patch: maps merge, null deletes, and all else replaces. */
export function overlay(low: Located, high: Located): Located<JsonObject> {
  return {
    value: merged(low.value, asObject(high.value)),
    placeOf: (path, part) =>
      (path.length > 0 && valuesAt(high.value, path).length > 0 ? high : low).placeOf(path, part),
  };
}

/** A value that is written nowhere, and so points at what it was made from. */
export function madeFrom<Value>(origin: Located, value: Value): Located<Value> {
  return { value, placeOf: () => origin.placeOf([]) };
}

/** Whether Go would read it as a field that is not set. */
export function isZero(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.values(value).every(isZero) : !value;
}
