import { childSchema, type Schema } from '../../model/schema';
import { remember } from '../../model/util/collections';
import { EACH_ITEM, type FieldPattern } from '../../model/util/field-path';
import { asObject } from '../../model/util/json';

interface UncheckedPlace {
  pattern: FieldPattern;
  keyword: string;
  digest: string;
}

export const hasUnchecked = remember(({ unchecked, fields, items, values, root }: Schema): boolean =>
  unchecked
    ? true
    : [...Object.values(fields ?? {}), items, values, root].some((child) => child && hasUnchecked(child)),
);

/** The keywords that the validator does not know, where the value sets something under them. No key of a map is named. */
export function uncheckedPlaces(
  value: unknown,
  schema: Schema | undefined,
  pattern: FieldPattern = [],
): UncheckedPlace[] {
  if (value === undefined || value === null || !schema || !hasUnchecked(schema)) return [];
  const own = Object.entries(schema.unchecked ?? {}).map(([keyword, digest]) => ({
    pattern,
    keyword,
    digest,
  }));
  const below = Array.isArray(value)
    ? value.flatMap((item) => uncheckedPlaces(item, schema.items, [...pattern, EACH_ITEM]))
    : Object.entries(asObject(value)).flatMap(([name, field]) => {
        const found = uncheckedPlaces(field, childSchema(schema, name), [...pattern, name]);
        return Object.hasOwn(schema.fields ?? {}, name)
          ? found
          : found.map((place) => ({ ...place, pattern }));
      });
  return [...own, ...below];
}
