import { remember } from '../../../model/util/collections';
import { patternsOf } from '../../files/api-names';
import type { Readers } from '../../operator';
import { textOf } from '../located';
import type { SourceFile } from '../repository';

/** The names that it tests `.Capabilities.APIVersions` for, with undefined for one that is not spelt out. */
const testsIn = remember((file: SourceFile) =>
  [...textOf(file).matchAll(/\.APIVersions\b(?:\.Has\s+"([^"]*)")?/g)].map(([, name]) => name),
);

/** Whether these templates may render otherwise under another release of the main operator. */
export function asksForOperatorApis(templates: SourceFile[], [{ catalogue }]: Readers): boolean {
  const { anyPart } = patternsOf(catalogue);
  const names = templates.flatMap(testsIn);
  if (names.some((name) => name !== undefined && anyPart.test(name))) return true;
  return names.includes(undefined) && templates.some((file) => anyPart.test(textOf(file)));
}
