import type { Catalogue } from '../../../catalogue/catalogue';
import { upgradeOf } from '../../../engine/upgrade';
import type { UpgradeOptions } from '../../../model/options';
import type { Upgrade } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import type { Pointer, Selector } from '../../../sources/files/found';
import { inventoryOf, type CheckedFiles } from '../../../sources/files/inventory';
import { pointersOf } from '../../../sources/files/overlays';
import type { Readers } from '../../../sources/operator';
import type { AllOperators } from '../../operator';

/** What the edit of one object must know of all the other files. */
export interface OtherFiles extends Upgrade {
  catalogue: Catalogue;
  operators: Readers;
  /** As `check` sees them. */
  patches: Resource[];
  patchFiles: Set<string>;
  selectors: (Selector & { file: string })[];
  pointers: Pointer[];
}

export function otherFilesOf(
  checkedFiles: CheckedFiles,
  options: UpgradeOptions,
  operators: AllOperators,
): OtherFiles {
  const inventory = inventoryOf(checkedFiles, operators);
  const files = [...checkedFiles.files, ...checkedFiles.above];
  const patches = inventory.resources.filter(({ patch }) => patch);
  return {
    ...upgradeOf(inventory, operators[0], options),
    operators,
    patches,
    patchFiles: new Set(patches.flatMap(({ location }) => location?.file ?? [])),
    selectors: files.flatMap(({ file, selectors }) => selectors.map((selector) => ({ ...selector, file }))),
    pointers: pointersOf(files),
  };
}
