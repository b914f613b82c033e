import { readdirSync } from 'node:fs';
import path from 'node:path';
import { compareText, memoize, remember } from '../../../model/util/collections';
import { SKIPPED_FOLDERS } from '../../files/file-names';
import { ignoredBy, rulesAbove, rulesBelow, rulesIn, type SkipRules } from '../../files/skip-rules';
import type { Repository } from '../repository';

function filesIn(folder: string, outer: SkipRules): string[] {
  const children = readdirSync(folder, { withFileTypes: true });
  const rules = rulesIn(folder, outer, (name) => children.some((child) => child.name === name));
  return children.flatMap((child) => {
    const real = path.join(folder, child.name);
    if (SKIPPED_FOLDERS.has(child.name) || ignoredBy(rules, real, child.isDirectory()) === '.gitignore')
      return [];
    if (!child.isDirectory()) return child.name;
    return filesIn(real, rulesBelow(real, rules)).map((name) => `${child.name}/${name}`);
  });
}

const listerOf = remember<Repository, (folder: string) => string[]>(() =>
  memoize((folder: string) => filesIn(folder, rulesAbove(folder)).sort(compareText)),
);

/** The files and links that a clone would have below a folder, by their paths from it. */
export function filesBelow(folder: string, repository: Repository): string[] {
  return listerOf(repository)(folder);
}
