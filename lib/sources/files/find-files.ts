import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import type { SkippedBy } from '../../model/inventory';
import { compareText, uniqueBy } from '../../model/util/collections';
import { causeOf } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { checkoutsOf, type Checkout, type NamedPath } from './checkout';
import { MANIFEST_NAME, PROSE_NAME, SKIPPED_FOLDERS } from './file-names';
import type { OnPath } from './paths';
import { excluderOf, ignoredBy, rulesAbove, rulesBelow, rulesIn, type SkipRules } from './skip-rules';

export const STANDARD_INPUT = '-';

export interface FoundFile {
  file: string;
  real: string;
  /** Null for a stream. */
  checkout: Checkout | null;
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
  checkouts: Map<NamedPath, Checkout>;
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
export function findFiles(paths: string[], exclude: string[], onPath?: OnPath): FoundFiles {
  const roots = [...new Set(paths)].map((named) => ({
    named,
    place: named === STANDARD_INPUT ? null : orUserError(named, () => placeOf(named)),
  }));
  const onDisk = roots.flatMap(({ place }): NamedPath | [] => {
    if (!place || !(place.type.isFile() || place.type.isDirectory())) return [];
    const { entry, real, type } = place;
    return { entry, real, folder: type.isFile() ? path.dirname(real) : real };
  });
  const checkouts = checkoutsOf(onDisk);
  const found: FoundFiles = { files: [], named: new Map(), unreadable: [], skipped: [], checkouts };
  const { skipped } = found;
  /** The files and folders that are read, by their real paths, with the files that they lead to. */
  const seen = new Map<string, FoundFile[]>();
  const checkoutAt = new Map([...checkouts].map(([{ real }, own]) => [real, own]));
  let checkout: Checkout | null = null;
  const namedPaths = new Set(roots.map(({ place }) => place?.real));

  function visitFile({ entry, real }: Place, isStream: boolean): FoundFile[] {
    const known = seen.get(real);
    // Of several links to one file, one that has a manifest's name says how to read it.
    if (known?.[0] && !MANIFEST_NAME.test(known[0].file) && MANIFEST_NAME.test(entry)) known[0].file = entry;
    if (known) return known;
    if (!isStream) onPath?.(real, false);
    const file = { file: entry, real, checkout, isNamed: isStream || namedPaths.has(real), isStream };
    found.files.push(file);
    seen.set(real, [file]);
    return [file];
  }

  function visitFolder({ entry, real }: Place, outer: SkipRules, excludes: Excluder): FoundFile[] {
    const known = seen.get(real);
    if (known) return known;
    onPath?.(real, true);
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
    checkout = checkoutAt.get(place?.real ?? '') ?? null;
    const files = orUserError(named, () =>
      place?.type.isDirectory()
        ? visitFolder(place, rulesAbove(place.real), excluderOf(exclude, place.entry))
        : visitFile(place ?? { entry: named, real: named }, !place?.type.isFile()),
    );
    found.named.set(named, files);
  }
  return { ...found, skipped: uniqueBy(skipped, ({ real }) => real).filter(({ real }) => !seen.has(real)) };
}
