import { createInventory } from '../../model/create-inventory';
import type { Gap, Inventory, SkippedPath } from '../../model/inventory';
import { count, listSome } from '../../model/util/words';
import type { Readers } from '../operator';
import type { CheckedFile } from './found';
import { resourcesOf } from './overlays';
import { MANIFESTS_SOURCE } from './resource';

const FILES_SHOWN = 5;

function nothingReadGap(paths: string[], files: number, unparsed: string[]): Gap {
  const hint = unparsed.length > 0 ? ` These do not parse: ${listSome(unparsed, FILES_SHOWN)}.` : '';
  const message = `Found no ASO resource in ${count(files, 'file')}.${hint}`;
  return { reason: 'nothing-read', subject: paths.join(', '), message };
}

export function emptyGap(path: string, isStream: boolean): Gap {
  const message = isStream
    ? 'It holds no Kubernetes object. Did the command that feeds it fail? If it has nothing to render, leave it out.'
    : 'It holds nothing to read. Did the command that writes it fail? If it is meant to be empty, leave it out.';
  return { reason: 'nothing-read', subject: path, message };
}

export interface CheckedFiles {
  /** As the user named them. */
  paths: string[];
  files: CheckedFile[];
  /** Kustomizations in the folders above. They say which files are patches, and no more. */
  above: CheckedFile[];
  unreadable: Gap[];
  /** For the named paths that gave nothing to read. */
  empty?: Gap[];
  skipped?: SkippedPath[];
}

export function inventoryOf(checkedFiles: CheckedFiles, operators: Readers): Inventory {
  const { paths, files, above, unreadable, empty = [], skipped = [] } = checkedFiles;
  const resources = resourcesOf(files, above, operators);
  const unparsed = files.filter(({ isUnparsed }) => isUnparsed).map(({ file }) => file);
  const gaps = [...unreadable, ...files.flatMap((file) => file.gaps)];
  if (resources.length === 0) gaps.push(nothingReadGap(paths, files.length, unparsed));
  else gaps.push(...empty);
  return createInventory({
    name: MANIFESTS_SOURCE,
    type: 'manifests',
    resources,
    gaps,
    filesRead: {
      files: files.length,
      documents: files.reduce((sum, file) => sum + file.documents, 0),
      unparsed,
      skipped,
      otherObjects: files.reduce((sum, file) => sum + file.foreignObjects, 0),
      asoV1Objects: files.flatMap(({ file, asoV1Objects }) => asoV1Objects.map((line) => ({ file, line }))),
      references: files.flatMap(({ file, references }) => references.map((entry) => ({ ...entry, file }))),
    },
  });
}
