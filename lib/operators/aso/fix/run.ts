import { isUtf8 } from 'node:buffer';
import { decodeText } from '../../../model/util/read-text';
import { checkText, readFiles } from '../../../sources/files';
import type { CheckedFile } from '../../../sources/files/found';
import { inventoryOf } from '../../../sources/files/inventory';
import type { Fixer } from '../../operator';
import { fixFiles } from '.';
import { otherFilesOf } from './other-files';
import { formatFixSummary } from './summary';

export const fix: Fixer = async (request, options, operators) => {
  const contents = new Map<CheckedFile, Buffer>();
  const checkedFiles = await readFiles(request, operators, (checked, bytes) => {
    if (checked.resources.length > 0) contents.set(checked, bytes);
  });
  const files = [...contents].map(([checked, bytes]) => {
    const isExact = isUtf8(bytes);
    return { checked, file: checked.file, isExact, text: isExact ? bytes.toString() : decodeText(bytes) };
  });
  const fixed = fixFiles(files, otherFilesOf(checkedFiles, options, operators));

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
    inventory: inventoryOf({ ...checkedFiles, files: after }, operators),
  };
};
