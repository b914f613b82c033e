import type { Inventory } from '../../../model/inventory';
import { MANIFESTS_SOURCE } from '../../../sources/files/resource';
import { isUtf8 } from 'node:buffer';
import { upgradeOf } from '../../../engine/upgrade';
import { decodeText } from '../../../model/util/read-text';
import { checkText, readFiles } from '../../../sources/files';
import type { CheckedFile, CheckedFiles } from '../../../sources/files/found';
import { inventoriesOf, partOfFiles } from '../../../sources/files/inventory';
import { pointersOf } from '../../../sources/files/kustomization';
import type { Fixer } from '../../operator';
import { fixFiles } from '.';
import { formatFixSummary } from './summary';

const inventoryOf = (files: CheckedFiles): Inventory =>
  inventoriesOf([[MANIFESTS_SOURCE, partOfFiles(files.files)]], files)[0] as Inventory;

export const fix: Fixer = async (request, options, operators) => {
  const contents = new Map<CheckedFile, Buffer>();
  const checkedFiles = await readFiles(request, operators, (checked, bytes) => {
    if (checked.resources.length > 0) contents.set(checked, bytes);
  });
  const files = [...contents].map(([checked, bytes]) => {
    const isExact = isUtf8(bytes);
    return { checked, file: checked.file, isExact, text: isExact ? bytes.toString() : decodeText(bytes) };
  });
  const inventory = inventoryOf(checkedFiles);
  const patches = inventory.resources.filter(({ patch }) => patch);
  const all = checkedFiles.files;
  const fixed = fixFiles(files, {
    ...upgradeOf(inventory, operators[0], options),
    operators,
    patches,
    patchFiles: new Set(patches.map(({ location }) => location?.file)),
    selectors: all.flatMap(({ file, selectors }) => selectors.map((selector) => ({ ...selector, file }))),
    pointers: pointersOf(all),
  });

  const changed = [...fixed].filter(([before, after]) => after.text !== before.text);
  const results = new Map(
    changed.map(([{ checked, file }, { text }]) => [checked, checkText(text, file, operators)]),
  );
  // A selector that holds an object back is named in the summary, and need not be a warning as well.
  const named = new Set([...fixed.values()].flatMap(({ outcomes }) => outcomes.map(({ heldBy }) => heldBy)));
  const after = checkedFiles.files
    .map((own) => results.get(own) ?? own)
    .map((own) => ({
      ...own,
      references: own.references.filter(({ line }) => !named.has(`${own.file}:${line}`)),
    }));
  return {
    files: changed.map(([{ file, text: original }, { text, diff }]) => ({ file, original, text, diff })),
    summary: (isWritten) => formatFixSummary(fixed, isWritten),
    inventory: inventoryOf({ ...checkedFiles, files: after }),
  };
};
