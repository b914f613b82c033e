import type { Catalogue } from '../catalogue/catalogue';
import type { Usage } from '../catalogue/changelog/types';
import { writtenVersions } from '../catalogue/changelog/version-order';
import type { Kind } from '../catalogue/kind';
import { kindKey } from '../model/group-kind';
import type { Inventory } from '../model/inventory';
import { groupBy, uniqueBy } from '../model/util/collections';
import { gapsForAnyTarget } from './coverage';

/** Counts by the version that the author wrote. */
export function usageOf(kind: Kind, inventories: Inventory[], catalogue: Catalogue): Usage {
  const resources = inventories
    .flatMap((inventory) => inventory.resources)
    // A Kustomize patch and what it patches are one resource.
    .filter((resource) => kindKey(resource) === kindKey(kind) && !resource.patch?.base);
  const groups = groupBy(resources, ({ version }) => version?.version);
  const counts = writtenVersions(kind).map(({ name }) => [name, groups.get(name)?.length ?? 0] as const);
  return {
    sources: inventories.map(({ name, namespaces }) => ({ name, namespaces })),
    total: resources.length,
    byVersion: Object.fromEntries(counts),
    unplaced: counts.reduce((left, [, amount]) => left - amount, resources.length),
    gaps: inventories.flatMap((inventory) =>
      uniqueBy(gapsForAnyTarget(inventory, catalogue), ({ reason, subject }) => `${reason} ${subject}`).map(
        ({ reason, subject }) => ({ source: inventory.name, reason, subject }),
      ),
    ),
  };
}
