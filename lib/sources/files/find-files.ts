import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { SkippedBy } from '../../model/inventory';
import { compareText, uniqueBy } from '../../model/util/collections';
import { causeOf } from '../../model/util/read-text';
import { isRemoteAddress } from '../../model/util/remote-address';
import { UserError } from '../../model/util/user-error';
import { MANIFEST_NAME, PROSE_NAME } from './file-names';
import type { Content } from './found';
import {
  excluderOf,
  ignoredBy,
  pathsDownTo,
  rulesAbove,
  rulesBelow,
  rulesIn,
  type SkipRules,
} from './skip-rules';

export const STANDARD_INPUT = '-';

const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

export interface FoundFile {
  file: string;
  isNamed: boolean;
  /** Standard input, or a pipe as from `<(helm template …)`. */
  isStream: boolean;
}

export interface FoundFiles {
  files: FoundFile[];
  /** Each named path with the files that it leads to. */
  named: Map<string, FoundFile[]>;
  unreadable: { file: string; cause: string }[];
  skipped: { entry: string; real: string; isFolder: boolean; by: SkippedBy }[];
  /** The files and folders that are read, by their real paths, with the files that they lead to. */
  seen: Map<string, FoundFile[]>;
}

type Excluder = ReturnType<typeof excluderOf>;

interface Place {
  entry: string;
  real: string;
}

function placeOf(named: string): Place & { type: Stats } {
  const entry = path.normalize(named);
  const type = statSync(entry);
  // A pipe has no real path.
  return { entry, type, real: type.isFIFO() || type.isSocket() ? entry : realpathSync.native(entry) };
}

function orUserError<Result>(named: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new UserError(`Cannot read ${named}: ${causeOf(error)}`);
  }
}

/** The named files, and all but prose and what is ignored below the named folders: each once, however it is linked. */
export function findFiles(paths: string[], exclude: string[]): FoundFiles {
  const found: FoundFiles = { files: [], named: new Map(), unreadable: [], skipped: [], seen: new Map() };
  const { seen, skipped } = found;
  const roots = [...new Set(paths)].map((named) => ({
    named,
    place: named === STANDARD_INPUT ? null : orUserError(named, () => placeOf(named)),
  }));
  const namedPaths = new Set(roots.map(({ place }) => place?.real));

  function visitFile({ entry, real }: Place, isStream: boolean): FoundFile[] {
    const known = seen.get(real);
    // Of several links to one file, one that has a manifest's name says how to read it.
    if (known?.[0] && !MANIFEST_NAME.test(known[0].file) && MANIFEST_NAME.test(entry)) known[0].file = entry;
    if (known) return known;
    const file = { file: entry, isNamed: isStream || namedPaths.has(real), isStream };
    found.files.push(file);
    seen.set(real, [file]);
    return [file];
  }

  function visitFolder({ entry, real }: Place, outer: SkipRules, excludes: Excluder): FoundFile[] {
    const known = seen.get(real);
    if (known) return known;
    const children = readdirSync(entry, { withFileTypes: true });
    const rules = rulesIn(real, outer, (name) => children.some((child) => child.name === name));
    seen.set(real, []);
    const files = children
      .filter(({ name }) => !SKIPPED_FOLDERS.has(name))
      .sort((left, right) => compareText(left.name, right.name))
      .flatMap((child) => {
        const place = { entry: path.join(entry, child.name), real: path.join(real, child.name) };
        return visitChild(place, child, rules, excludes);
      });
    seen.set(real, files);
    return files;
  }

  function visitChild(place: Place, child: Dirent, rules: SkipRules, excludes: Excluder): FoundFile[] {
    const { entry, real } = place;
    if (child.isFile() && PROSE_NAME.test(entry) && !namedPaths.has(real)) return [];
    const isFolder = child.isDirectory();
    const by = excludes(entry, isFolder) ? '--exclude' : ignoredBy(rules, real, isFolder);
    const skippedBefore = skipped.length;
    let files: FoundFile[] = [];
    try {
      // Flux asks of each file, whatever is said of its folder.
      if (!by || (isFolder && by === '.sourceignore')) files = visitEntry(place, child, rules, excludes);
    } catch (error) {
      if (!by) found.unreadable.push({ file: entry, cause: causeOf(error) });
    }
    if (files.length > 0 || namedPaths.has(real)) return files;
    if (isFolder && (by || skipped.length > skippedBefore)) seen.delete(real);
    if (by) skipped.splice(skippedBefore, Infinity, { ...place, isFolder, by });
    return files;
  }

  function visitEntry(place: Place, child: Dirent, rules: SkipRules, excludes: Excluder): FoundFile[] {
    const isLink = child.isSymbolicLink();
    const { type, ...target } = isLink ? placeOf(place.entry) : { ...place, type: child };
    if (type.isFile()) return isLink && PROSE_NAME.test(place.entry) ? [] : visitFile(target, false);
    if (!type.isDirectory()) return [];
    const startsAnew = isLink || namedPaths.has(target.real);
    const own = startsAnew ? rulesAbove(target.real) : rulesBelow(target.real, rules);
    return visitFolder(target, own, excludes);
  }

  for (const { named, place } of roots) {
    const files = orUserError(named, () =>
      place?.type.isDirectory()
        ? visitFolder(place, rulesAbove(place.real), excluderOf(exclude, place.entry))
        : visitFile(place ?? { entry: named, real: named }, !place?.type.isFile()),
    );
    found.named.set(named, files);
  }
  return { ...found, skipped: uniqueBy(skipped, ({ real }) => real).filter(({ real }) => !seen.has(real)) };
}

export interface UnreadInclude {
  entry: string;
  place: 'local' | 'absent' | 'remote';
}

/** What a kustomization in a folder that was read builds on, and was not read. */
export async function unreadIncludes(
  file: string,
  { includes, patchEntries }: Pick<Content, 'includes' | 'patchEntries'>,
  { seen }: FoundFiles,
): Promise<UnreadInclude[]> {
  if (!KUSTOMIZATION_NAMES.includes(path.basename(file))) return [];
  const folder = await realpath(path.dirname(file));
  if (!seen.has(folder)) return [];
  const patches = patchEntries.flatMap((entry) =>
    entry.file ? path.relative(path.dirname(file), entry.file) : [],
  );
  const entries = [...includes, ...patches];
  const real = await Promise.all(
    entries.map((entry) => realpath(path.resolve(folder, entry)).catch(() => null)),
  );
  return entries.flatMap((entry, index): UnreadInclude | [] => {
    const found = real[index];
    if (found) return seen.has(found) ? [] : { entry, place: 'local' };
    // It may be a patch's own text.
    if (index >= includes.length) return [];
    return { entry, place: isRemoteAddress(entry) ? 'remote' : 'absent' };
  });
}

/** A hook passes only the files that changed, and a patch among them is known by its kustomization alone. */
export async function kustomizationsAbove(paths: string[], read: string[]): Promise<string[]> {
  const known = new Set(read.map((file) => path.resolve(file)));
  const named = paths.filter((entry) => entry !== STANDARD_INPUT).map((entry) => path.resolve(entry));
  const candidates = [...new Set(named.flatMap((entry) => pathsDownTo(entry).slice(0, -1).reverse()))]
    .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => path.join(folder, name)))
    .filter((file) => !known.has(file));
  const stats = await Promise.all(candidates.map((file) => stat(file).catch(() => null)));
  return candidates.filter((_, index) => stats[index]?.isFile()).map((file) => path.relative('.', file));
}
