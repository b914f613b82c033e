import type { ApiVersion, Kind } from '../../catalogue/kind';
import { specHistoryOf } from '../../catalogue/spec-history';
import { isStored } from '../../model/predicates';
import { covers, mayBeAhead, type Upgrade } from '../../model/release';
import type { Resource, UncheckedKeyword } from '../../model/resource';
import { childSchema, objectSchemaOf, type Schema } from '../../model/schema';
import { remember } from '../../model/util/collections';
import { EACH_ITEM, formatPath, type FieldPattern } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';

interface UncheckedPlace {
  pattern: FieldPattern;
  keyword: string;
  digest: string;
}

const hasUnchecked = remember(({ unchecked, fields, items, values, root }: Schema): boolean =>
  unchecked
    ? true
    : [...Object.values(fields ?? {}), items, values, root].some((child) => child && hasUnchecked(child)),
);

/** The keywords that the validator does not know, where the value sets something under them. No key of a map is named. */
function uncheckedPlaces(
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

const hasAny = remember((kind: Kind) =>
  remember((version: ApiVersion) => specHistoryOf(kind, version).some(([, spec]) => hasUnchecked(spec))),
);

/** The keywords over an object's values that the validator does not know, each with the releases that have it unchanged. */
export function findUncheckedKeywords(
  object: JsonObject,
  kind: Kind,
  version: ApiVersion,
): Pick<Resource, 'uncheckedKeywords'> {
  if (!hasAny(kind)(version)) return {};

  const all = new Set<UncheckedKeyword>();
  let open = new Map<string, UncheckedKeyword>();
  for (const [release, spec] of specHistoryOf(kind, version)) {
    const current = new Map<string, UncheckedKeyword>();
    for (const { pattern, keyword, digest } of uncheckedPlaces(object, objectSchemaOf(spec))) {
      const path = formatPath(pattern) || 'spec';
      const key = `${path} ${keyword} ${digest}`;
      current.set(key, open.get(key) ?? { path, keyword, from: release, until: null });
    }
    for (const [key, earlier] of open) if (!current.has(key)) earlier.until = release;
    for (const found of current.values()) all.add(found);
    open = current;
  }
  return all.size > 0 ? { uncheckedKeywords: [...all] } : {};
}

/** Those of the target. The API server has checked a stored object against the ones that it has already. */
export function uncheckedUnder(resource: Resource, upgrade: Upgrade): UncheckedKeyword[] {
  return (resource.uncheckedKeywords ?? []).filter(
    (found) => covers(found, upgrade.target) && (!isStored(resource) || mayBeAhead(found.from, upgrade)),
  );
}
