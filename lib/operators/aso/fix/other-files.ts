import type { Catalogue } from '../../../catalogue/catalogue';
import type { Upgrade } from '../../../engine/operator';
import type { Resource } from '../../../model/inventory';
import type { Pointer, Selector } from '../../../sources/files/manifests/found';
import { inventoryOf, type Reading } from '../../../sources/files/manifests/inventory';
import { pointersOf } from '../../../sources/files/manifests/overlays';
import { upgradeOf } from '../../../engine/upgrade';
import type { Choice } from '../../../model/options';

/** What the edit of one object must know of all the other files. */
export interface Estate extends Upgrade {
  catalogue: Catalogue;
  /** As `check` sees them. */
  patches: Resource[];
  patchFiles: Set<string>;
  selectors: (Selector & { file: string })[];
  pointers: Pointer[];
}

export function estateOf(reading: Reading, choice: Choice, catalogue: Catalogue): Estate {
  const inventory = inventoryOf(reading, catalogue);
  const files = [...reading.files, ...reading.above];
  const patches = inventory.resources.filter(({ patch }) => patch);
  return {
    ...upgradeOf(inventory, choice, catalogue),
    catalogue,
    patches,
    patchFiles: new Set(patches.flatMap(({ location }) => location?.file ?? [])),
    selectors: files.flatMap(({ file, selectors }) => selectors.map((selector) => ({ ...selector, file }))),
    pointers: pointersOf(files),
  };
}
