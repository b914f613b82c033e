import { valueAtRelease } from '../../../catalogue/kind';
import type { CheckedSource } from '../../../engine/check';
import { kindKey } from '../../../model/group-kind';
import type { PlannedUpgrade, UpgradeStep } from '../../../model/plan';
import { covers } from '../../../model/release';
import { uniqueBy } from '../../../model/util/collections';

/** Once a release has stored an object under a version that the one before lacks, that one cannot read it. */
export function wayBack(
  { from, to }: UpgradeStep,
  { inventory, catalogue }: CheckedSource,
): PlannedUpgrade['wayBack'] {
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
