import { createHash } from 'node:crypto';
import { groupBy, uniqueBy } from '../../model/util/collections';
import type { Collection } from '../../sources/cluster/access-review';
import type { ListedKind } from './listing';

/** A kind, or every kind, in one namespace or in all. */
export type Grant = ListedKind & Collection;

export const EVERYTHING: Grant = { key: '*', group: '*', resource: '*', namespace: null };

/** What one viewer may list of one source. */
export interface Rights {
  grants: Grant[];
  /** The same for the same grants. */
  digest: string;
  allows: (kindKey: string, namespace: string | null) => boolean;
  /** Whether a grant holds there, of whichever kind. */
  reaches: (namespace: string | null) => boolean;
}

export function rightsOf(granted: Grant[]): Rights {
  const nameOf = ({ key, namespace }: Grant): string => `${namespace ?? ''}/${key}`;
  const grants = uniqueBy(granted, nameOf);
  const kindsIn = new Map(
    Array.from(
      groupBy(grants, ({ namespace }) => namespace),
      ([namespace, own]) => [namespace, new Set(own.map(({ key }) => key))],
    ),
  );
  const everywhere = kindsIn.get(null);
  const has = (kinds: Set<string> | undefined, key: string): boolean =>
    kinds !== undefined && (kinds.has(key) || kinds.has(EVERYTHING.key));
  return {
    grants,
    digest: createHash('sha256').update(grants.map(nameOf).sort().join('\n')).digest('base64'),
    allows: (key, namespace) => has(everywhere, key) || has(kindsIn.get(namespace), key),
    reaches: (namespace) => everywhere !== undefined || kindsIn.has(namespace),
  };
}

export function allowsEverything({ allows }: Rights): boolean {
  return allows(EVERYTHING.key, null);
}
