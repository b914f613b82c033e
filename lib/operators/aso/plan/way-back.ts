import { kindKey } from '../../../catalogue/format';
import { valueAtRelease } from '../../../catalogue/kind';
import { covers } from '../../../model/release';
import type { Assessment } from '../../../engine/check';
import { uniqueBy } from '../../../model/util/collections';
import type { Hop, Leg } from '../../../model/plan';

/** Once a release has stored an object under a version that the one before lacks, that one cannot read it. */
export function wayBack({ from, to }: Leg, { inventory, catalogue }: Assessment): Hop['wayBack'] {
  if (from === null) return { possible: null, kinds: [] };
  const kinds = uniqueBy(inventory.resources, kindKey)
    .flatMap((resource) => catalogue.kind(resource) ?? [])
    .filter(({ versions, storage }) => {
      const hub = versions.get(valueAtRelease(storage, to) ?? '');
      return hub && !covers(hub.served, from) && covers(hub.served, to);
    })
    .map(kindKey)
    .sort();
  if (kinds.length > 0) return { possible: false, kinds };
  const isKnown = catalogue.hasSchemas(from) && catalogue.hasSchemas(to) && inventory.unread.length === 0;
  return { possible: isKnown ? true : null, kinds };
}
