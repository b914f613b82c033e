import type { Inventory } from '../model/inventory';
import { compareReleases, type Release } from '../model/release';
import { uniqueBy } from '../model/util/collections';
import type { Catalogue } from './catalogue';
import { withInstalledSchemas } from './installed-release';

/** The catalogue with what this source's own CRDs add. No other source may be checked by it. */
export function catalogueFor({ installations }: Inventory, catalogue: Catalogue): Catalogue {
  return withInstalledSchemas(catalogue, installations[catalogue.name]?.schemas);
}

/** The releases to choose a target from, oldest first: the catalogue's, those that a source runs, and `targets`. */
export function releasesOf(inventories: Inventory[], catalogue: Catalogue, targets: string[]): Release[] {
  const own = inventories.map((inventory) => catalogueFor(inventory, catalogue));
  const named = targets.map((version) => ({ version, date: null, hasSchemas: false, isAdded: false }));
  return uniqueBy(
    [...[catalogue, ...own].flatMap(({ releases }) => releases), ...named],
    ({ version }) => version,
  )
    .map((release) => ({
      ...release,
      hasSchemas: own.every(({ hasSchemas }) => hasSchemas(release.version)),
    }))
    .sort((left, right) => compareReleases(left.version, right.version));
}
