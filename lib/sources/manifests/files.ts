import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { compareText } from '../../shared/collections';
import { causeOf } from '../../shared/read-text';
import { UserError } from '../../shared/user-error';

export const STANDARD_INPUT = '-';

const MANIFEST_NAME = /\.(ya?ml|json|tpl|(go)?tmpl)$|(^|[/\\])Kustomization$/i;
const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
/** A URL, `git@host:path`, or Kustomize's `github.com/owner/repository` without a scheme. */
const REMOTE = /:|^([\w-]+@)?github\.com\//;
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

export interface FoundFiles {
  files: string[];
  unreadable: { file: string; cause: string }[];
  /** The real paths of the files and of the folders. */
  seen: Set<string>;
}

/** The named files, and the YAML, JSON and template files below the named folders: each once, however it is linked. */
export function findFiles(paths: string[]): FoundFiles {
  const seen = new Set<string>();
  const found: FoundFiles = { files: [], unreadable: [], seen };

  /** `realPath` is given for what is no link, and then the listing of its folder has said all that is needed. */
  function visit(entry: string, type: Stats | Dirent, isNamed: boolean, realPath?: string): void {
    if (!type.isDirectory() && !isNamed && !(type.isFile() && MANIFEST_NAME.test(entry))) return;
    // A pipe, as from `<(helm template …)`, has no real path.
    const identity = realPath ?? (type.isFIFO() ? entry : realpathSync.native(entry));
    if (seen.has(identity)) return;
    seen.add(identity);
    if (!type.isDirectory()) {
      found.files.push(entry);
      return;
    }
    const children = readdirSync(entry, { withFileTypes: true }).filter(
      ({ name }) => !SKIPPED_FOLDERS.has(name),
    );
    for (const child of children.sort((left, right) => compareText(left.name, right.name))) {
      const file = path.join(entry, child.name);
      try {
        if (child.isSymbolicLink()) visit(file, statSync(file), false);
        else visit(file, child, false, path.join(identity, child.name));
      } catch (error) {
        found.unreadable.push({ file, cause: causeOf(error) });
      }
    }
  }

  for (const named of new Set(paths)) {
    const entry = path.normalize(named);
    try {
      if (named === STANDARD_INPUT) found.files.push(named);
      else visit(entry, statSync(entry), true);
    } catch (error) {
      throw new UserError(`Cannot read ${named}: ${causeOf(error)}`);
    }
  }
  return found;
}

export interface UnreadInclude {
  entry: string;
  place: 'local' | 'absent' | 'remote';
}

/** What a kustomization in a folder that was read builds on, and was not read. */
export async function unreadIncludes(
  file: string,
  includes: string[],
  { seen }: FoundFiles,
): Promise<UnreadInclude[]> {
  if (!KUSTOMIZATION_NAMES.includes(path.basename(file))) return [];
  const folder = await realpath(path.dirname(file));
  if (!seen.has(folder)) return [];
  const real = await Promise.all(
    includes.map((entry) => realpath(path.resolve(folder, entry)).catch(() => null)),
  );
  return includes.flatMap((entry, index): UnreadInclude | [] => {
    const found = real[index];
    if (found) return seen.has(found) ? [] : { entry, place: 'local' };
    return { entry, place: REMOTE.test(entry) ? 'remote' : 'absent' };
  });
}

function foldersAbove(entry: string): string[] {
  const parent = path.dirname(entry);
  return parent === entry ? [] : [parent, ...foldersAbove(parent)];
}

/** A hook passes only the files that changed, and a patch among them is known by its kustomization alone. */
export async function kustomizationsAbove(paths: string[], read: string[]): Promise<string[]> {
  const known = new Set(read.map((file) => path.resolve(file)));
  const named = paths.filter((entry) => entry !== STANDARD_INPUT).map((entry) => path.resolve(entry));
  const candidates = [...new Set(named.flatMap(foldersAbove))]
    .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => path.join(folder, name)))
    .filter((file) => !known.has(file));
  const stats = await Promise.all(candidates.map((file) => stat(file).catch(() => null)));
  return candidates.filter((_, index) => stats[index]?.isFile()).map((file) => path.relative('.', file));
}
