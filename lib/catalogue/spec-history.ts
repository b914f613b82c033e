import { isAfter, type History } from '../model/release';
import type { Schema } from '../model/schema';
import { remember } from '../model/util/collections';
import { valueAtRelease, type ApiVersion, type Kind } from './kind';
import { diffSchemas, type SchemaChange } from './schema-diff';
import { rewrittenVersion } from './versions';

export interface DatedChange extends SchemaChange {
  release: string;
}

/** The schemas that an object's fields must fit, release after release. A rewritten version carries on its original's. */
export function specHistoryOf(kind: Kind, version: ApiVersion): History<Schema> {
  const own = version.specHistory();
  const { until } = version.served;
  if (until === null) return own;
  const inherited = rewrittenVersion(kind, version.name)?.specHistory() ?? [];
  const atHandover = valueAtRelease(inherited, until);
  if (!atHandover) return own;
  return [...own, [until, atHandover], ...inherited.filter(([release]) => isAfter(release, until))];
}

// Asked for by every object of a version, and the same for all of them.
const knownChanges = remember((kind: Kind) =>
  remember((version: ApiVersion) =>
    specHistoryOf(kind, version).flatMap(([release, spec], index, history) => {
      const before = history[index - 1]?.[1];
      return before ? diffSchemas(before, spec, ['spec']).map((change) => ({ ...change, release })) : [];
    }),
  ),
);

export function changesOf(kind: Kind, version: ApiVersion): readonly DatedChange[] {
  return knownChanges(kind)(version);
}
