import type { Catalogue } from '../catalogue/catalogue';
import { createInventory } from '../inventory/create';
import type { Gap, Inventory } from '../inventory/types';
import { count, listSome } from '../shared/words';
import type { JudgedFile } from './judged-file';
import { resourcesOf } from './overlays';
import { MANIFESTS_SOURCE } from './resource';

const FILES_SHOWN = 5;

function nothingReadGap(paths: string[], files: number, passedOver: string[]): Gap {
  const unparsed = passedOver.length > 0 ? ` These do not parse: ${listSome(passedOver, FILES_SHOWN)}.` : '';
  const message = `Found no ASO resource in ${count(files, 'file')}.${unparsed}`;
  return { reason: 'nothing-read', subject: paths.join(', '), message };
}

export interface Reading {
  /** As the user named them. */
  paths: string[];
  files: JudgedFile[];
  /** Kustomizations in the folders above. They say which files are patches, and no more. */
  above: JudgedFile[];
  unreadable: Gap[];
}

export function inventoryOf({ paths, files, above, unreadable }: Reading, catalogue: Catalogue): Inventory {
  const resources = resourcesOf(files, above, catalogue);
  const passedOver = files.filter(({ isPassedOver }) => isPassedOver).map(({ file }) => file);
  const gaps = [...unreadable, ...files.flatMap((file) => file.gaps)];
  if (resources.length === 0) gaps.push(nothingReadGap(paths, files.length, passedOver));
  const documents = files.reduce((sum, file) => sum + file.documents, 0);
  return createInventory({
    name: MANIFESTS_SOURCE,
    type: 'manifests',
    resources,
    gaps,
    filesRead: { files: files.length, documents, passedOver },
  });
}
