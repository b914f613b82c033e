import type { Catalogue } from '../catalogue/catalogue';
import { cacheKeyOf } from '../engine/cache-key';
import { isDoubtful } from '../engine/report/source-report';
import { splitChartVersion } from '../model/charts';
import { kindKey } from '../model/group-kind';
import { describeManagedBy } from '../model/names';
import type { Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { stableId } from '../model/stable-id';
import { remember } from '../model/util/collections';

/** What follows from a resource alone. */
export interface Traits {
  kindKey: string;
  /** A chart goes without its version, as in the grouped outputs. */
  producer: string | null;
  /** In lower case. */
  searchText: string;
  cacheKey: string;
  isDoubtful: boolean;
}

// An unchanged resource keeps its identity, so a change elsewhere does not cost this again.
const knownUnder = remember<Catalogue, WeakMap<Resource, Traits>>(() => new WeakMap());

function deriveTraits(resource: Resource, catalogue: Catalogue): Traits {
  const { group, kind, namespace, name, version, armId, location, managedBy } = resource;
  const producer = managedBy[0] ? describeManagedBy(splitChartVersion(managedBy[0]).unversioned) : null;
  const words = [kind, name, namespace, group, version?.version, armId, location?.file, producer];
  return {
    kindKey: kindKey(resource),
    producer,
    searchText: words.join(' ').toLowerCase(),
    cacheKey: stableId(cacheKeyOf(resource)),
    isDoubtful: isDoubtful(resource, catalogue),
  };
}

export function traitsOf(resource: Resource, { link }: Ownership, catalogue: Catalogue): Traits {
  // Another object can change what manages it.
  if (link?.managedBy) return deriveTraits({ ...resource, managedBy: link.managedBy }, catalogue);
  const known = knownUnder(catalogue);
  const traits = known.get(resource) ?? deriveTraits(resource, catalogue);
  known.set(resource, traits);
  return traits;
}
