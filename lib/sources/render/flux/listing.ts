import { readdirSync } from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { compareText, memoize, remember } from '../../../model/util/collections';
import { asObject } from '../../../model/util/json';
import { SKIPPED_FOLDERS } from '../../files/file-names';
import { toSlashes } from '../../files/paths';
import { ignoredBy, rulesAbove, rulesBelow, rulesIn, type SkipRules } from '../../files/skip-rules';
import { kustomizationIn } from '../kustomize/kustomization';
import { parseFile } from '../located';
import type { Repository } from '../repository';

/** Flux itself leaves out the settings of CI and SOPS. One that does not parse stays, for Kustomize to refuse. */
function holdsObjects(real: string, repository: Repository): boolean {
  const { documents, error } = parseFile(repository.read(real));
  return (
    error !== undefined ||
    documents.some(({ value }) => 'kind' in asObject(value) && 'apiVersion' in asObject(value))
  );
}

function entriesIn(folder: string, outer: SkipRules, repository: Repository): string[] {
  const children = readdirSync(folder, { withFileTypes: true }).sort((left, right) =>
    compareText(left.name, right.name),
  );
  const rules = rulesIn(folder, outer, (name) => children.some((child) => child.name === name));
  return children.flatMap((child) => {
    const real = path.join(folder, child.name);
    const by = ignoredBy(rules, real, child.isDirectory());
    // A source holds no links.
    if (!child.isDirectory()) return !by && child.isFile() && /\.ya?ml$/.test(real) ? real : [];
    if (by === '.gitignore' || SKIPPED_FOLDERS.has(child.name)) return [];
    return !by && kustomizationIn(real, repository)
      ? real
      : entriesIn(real, rulesBelow(real, rules), repository);
  });
}

const listerOf = remember((repository: Repository) =>
  memoize((folder: string) => entriesIn(folder, rulesAbove(folder), repository)),
);

/** What Flux builds of a folder without a kustomization: every YAML file below it, and each folder that has one. */
export function listFolder(folder: string, repository: Repository, patterns: string): string[] {
  const ignored = ignore({ ignorecase: false }).add(patterns);
  return listerOf(repository)(folder).filter((real) => {
    const { isFolder } = repository.resolve(real, '.');
    if (ignored.ignores(toSlashes(path.relative(repository.root, real)) + (isFolder ? '/' : '')))
      return false;
    return isFolder || holdsObjects(real, repository);
  });
}
