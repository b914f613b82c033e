import { childSchema, type Schema, type Violation } from '../../model/schema';
import { EACH_ITEM, type FieldPath } from '../../model/util/field-path';
import { isObject } from '../../model/util/json';

/** Few objects do, and this is much quicker than a walk beside the schema. */
export function holdsNull(value: unknown): boolean {
  if (typeof value !== 'object') return false;
  if (value === null) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsNull);
}

function refusesNull({ type, intOrString, nullable, default: fallback }: Schema): boolean {
  return (type !== undefined || intOrString === true) && !nullable && fallback === undefined;
}

/** The null fields that a create or a client-side apply drops, and that a server-side apply refuses. */
export function refusedNulls(value: unknown, schema: Schema, path: FieldPath = []): Violation[] {
  if (Array.isArray(value)) {
    const items = childSchema(schema, EACH_ITEM);
    return items ? value.flatMap((item, index) => refusedNulls(item, items, [...path, index])) : [];
  }
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([name, field]): Violation[] => {
    const child = childSchema(schema, name);
    if (!child) return [];
    if (field !== null) return refusedNulls(field, child, [...path, name]);
    // Every apply refuses that, as a missing field.
    if (schema.required?.includes(name) || !refusesNull(child)) return [];
    return [{ problem: 'null', path: [...path, name], constraint: 'must not be null' }];
  });
}
