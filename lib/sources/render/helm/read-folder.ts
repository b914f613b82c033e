import { readdirSync } from 'node:fs';
import path from 'node:path';
import { compareText } from '../../../model/util/collections';
import { UserError } from '../../../model/util/user-error';
import { SKIPPED_FOLDERS } from '../../files/file-names';
import { textOf } from '../located';
import type { Repository, SourceFile } from '../repository';
import { MAX_CHART_MEGABYTES } from './archive';

/** What Helm reads of any chart. Other files matter only to one that asks for `.Files`. */
export const OWN_FILE = /^(templates|charts)(\/|$)|^(Chart|values|requirements)\.yaml$|^\.helmignore$/;

/** The files of a chart's folder, by their paths in it. */
export function readChartFolder(top: string, repository: Repository): Map<string, SourceFile> {
  const files = new Map<string, SourceFile>();
  let size = 0;
  function visit(
    folder: string,
    prefix: string,
    above: string[],
    isWanted: (inner: string) => boolean,
  ): void {
    if (above.includes(folder))
      throw new UserError(`The link ${repository.nameOf(path.join(top, prefix))} closes a cycle`);
    for (const name of readdirSync(folder).sort(compareText)) {
      const entry = !SKIPPED_FOLDERS.has(name) && isWanted(prefix + name) && repository.find(folder, name);
      if (!entry) continue;
      if (entry.isFolder) visit(entry.real, `${prefix}${name}/`, [...above, folder], isWanted);
      else {
        const file = repository.read(entry.real);
        files.set(prefix + name, file);
        size += file.bytes.length;
        if (size > MAX_CHART_MEGABYTES * 2 ** 20)
          throw new UserError(`The chart is larger than the limit of ${MAX_CHART_MEGABYTES} MB`);
      }
    }
  }
  visit(top, '', [], (inner) => OWN_FILE.test(inner));
  const readsFiles = [...files].some(
    ([name, file]) => name.endsWith('.tgz') || textOf(file).includes('.Files'),
  );
  if (readsFiles) visit(top, '', [], (inner) => !OWN_FILE.test(inner));
  return files;
}
