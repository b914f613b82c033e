import { isDeepStrictEqual } from 'node:util';
import type { Resource } from '../../model/resource';
import type { Listing, Lists } from './listing';
import type { Rights } from './rights';

/** Where a viewer's rights show them something. */
export interface Scope {
  rights: Rights;
  /** The namespaces of the lists that they see. */
  homes: (string | null)[];
  /** Those of the resources in these lists. */
  namespaces: (string | null)[];
}

/** Stands for the resources that a viewer may see, without being a list of them. */
export interface Selection extends Scope {
  listing: Listing;
}

/** It holds for every listing with the same layout. */
export function scopeOf(rights: Rights, { layout, lists }: Listing): Scope {
  const homes = layout.namespaces.filter(
    (home) =>
      rights.reaches(home) &&
      layout.kinds.some(({ key }) => rights.allows(key, home) && lists.get(home)?.has(key)),
  );
  const abroad = layout.abroad
    .filter(({ key, home }) => rights.allows(key, home))
    .map(({ namespace }) => namespace);
  return { rights, homes, namespaces: [...new Set([...homes, ...abroad])] };
}

export function resourcesOf({ listing: { layout, lists }, rights, homes }: Selection): Resource[] {
  const resources: Resource[] = [];
  for (const { key } of layout.kinds)
    for (const namespace of homes)
      if (rights.allows(key, namespace))
        for (const resource of lists.get(namespace)?.get(key) ?? []) resources.push(resource);
  return resources;
}

function visibleIn({ listing, rights }: Selection, namespace: string | null): Lists {
  return new Map([...(listing.lists.get(namespace) ?? [])].filter(([key]) => rights.allows(key, namespace)));
}

/** It looks only into the viewer's namespaces, and of those only into the ones that have changed. */
export function selectsTheSame(left: Selection, right: Selection): boolean {
  const hasSameRights = left.rights.digest === right.rights.digest;
  return (
    isDeepStrictEqual(left.homes, right.homes) &&
    left.homes.every(
      (namespace) =>
        (hasSameRights && left.listing.lists.get(namespace) === right.listing.lists.get(namespace)) ||
        isDeepStrictEqual(visibleIn(left, namespace), visibleIn(right, namespace)),
    )
  );
}
