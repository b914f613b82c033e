import type { Catalogue } from '../catalogue/catalogue';
import { kindKey } from '../catalogue/format';
import { describeProducer } from '../model/names';
import { stableId } from '../model/stable-id';
import type { Resource } from '../model/inventory';
import type { Placement } from '../engine/ownership/resolve';
import { splitChartVersion } from '../model/charts';
import { likenessOf } from '../engine/cache-key';
import { isDoubtful } from '../engine/report/source-report';
import { remember } from '../model/util/collections';

/** What follows from a resource alone. */
export interface Traits {
  kindKey: string;
  /** A chart goes without its version, as in the grouped outputs. */
  producer: string | null;
  /** In lower case. */
  searchText: string;
  likeness: string;
  isDoubtful: boolean;
}

// An unchanged resource keeps its identity, so a change elsewhere does not cost this again.
const knownUnder = remember<Catalogue, WeakMap<Resource, Traits>>(() => new WeakMap());

function deriveTraits(resource: Resource, catalogue: Catalogue): Traits {
  const { group, kind, namespace, name, version, armId, location, producers } = resource;
  const producer = producers[0] ? describeProducer(splitChartVersion(producers[0]).unversioned) : null;
  const words = [kind, name, namespace, group, version?.version, armId, location?.file, producer];
  return {
    kindKey: kindKey(resource),
    producer,
    searchText: words.join(' ').toLowerCase(),
    likeness: stableId(likenessOf(resource)),
    isDoubtful: isDoubtful(resource, catalogue),
  };
}

export function traitsOf(resource: Resource, { link }: Placement, catalogue: Catalogue): Traits {
  // Another object can change who its producer is.
  if (link?.producers) return deriveTraits({ ...resource, producers: link.producers }, catalogue);
  const known = knownUnder(catalogue);
  const traits = known.get(resource) ?? deriveTraits(resource, catalogue);
  known.set(resource, traits);
  return traits;
}
