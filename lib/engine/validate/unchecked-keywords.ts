import type { ApiVersion, Kind } from '../../catalogue/kind';
import { specHistoryOf } from '../../catalogue/spec-history';
import { isStored } from '../../model/predicates';
import { covers, mayBeAhead, type Upgrade } from '../../model/release';
import type { Resource, UncheckedKeyword } from '../../model/resource';
import { objectSchemaOf } from '../../model/schema';
import { remember } from '../../model/util/collections';
import { formatPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import { hasUnchecked, uncheckedPlaces } from './unchecked';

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
