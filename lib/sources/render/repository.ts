import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../../model/util/collections';
import { causeOf } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import type { Checkout } from '../files/checkout';
import { isWithin, type OnPath } from '../files/paths';
import { MAX_FILE_MEGABYTES } from '../files/read-file';
import { shownPath } from '../../model/address';

/** A file that a build reads. It may hold secrets. */
export interface SourceFile {
  /** Its real path. Null for one in an archive, on standard input or from another repository: nobody edits it here. */
  path: string | null;
  /** As it is shown. */
  name: string;
  /** The same from any working directory. */
  key: string;
  bytes: Buffer;
}

export interface Entry {
  real: string;
  isFolder: boolean;
}

/** The only way from a build to the disk. */
export interface Repository extends Checkout {
  /** What a path leads to, from a folder. Throws a UserError if that is nothing, or lies outside. */
  resolve: (folder: string, entry: string) => Entry;
  /** The same, but undefined for what is absent. */
  find: (folder: string, entry: string) => Entry | undefined;
  read: (real: string) => SourceFile;
}

/** `edits` has texts to read in place of files, by their real paths. */
export function openRepository(
  checkout: Checkout,
  edits?: ReadonlyMap<string, string>,
  onPath?: OnPath,
): Repository {
  const { root, nameOf, keyOf, address } = checkout;
  const outside = (what: string): UserError =>
    new UserError(`${what} leads out of ${address ?? checkout.title}, and nothing is read there`);

  const entryAt = memoize((written: string): Entry | undefined => {
    onPath?.(written, written === root);
    try {
      const stats = statSync(written);
      if (!stats.isFile() && !stats.isDirectory()) return undefined;
      const entry = { real: realpathSync.native(written), isFolder: stats.isDirectory() };
      if (isWithin(root, entry.real)) onPath?.(entry.real, entry.isFolder);
      return entry;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(String((error as NodeJS.ErrnoException).code))) return undefined;
      throw new UserError(`${shownPath(nameOf(written))} cannot be read: ${causeOf(error)}`);
    }
  });

  function find(folder: string, entry: string): Entry | undefined {
    const written = path.resolve(folder, entry);
    if (!isWithin(root, written)) throw outside(`The path ${shownPath(entry)}`);
    const found = entryAt(written);
    if (found && !isWithin(root, found.real)) throw outside(`The link ${nameOf(written)}`);
    return found;
  }

  function resolve(folder: string, entry: string): Entry {
    const found = find(folder, entry);
    if (found) return found;
    throw new UserError(`${nameOf(path.resolve(folder, shownPath(entry)))} does not exist`);
  }

  const read = memoize((real: string): SourceFile => {
    const [name, edited] = [nameOf(real), edits?.get(real)];
    try {
      if (statSync(real).size > MAX_FILE_MEGABYTES * 2 ** 20)
        throw new UserError(`it is larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
      const bytes = edited === undefined ? readFileSync(real) : Buffer.from(edited);
      return { path: address ? null : real, name, key: keyOf(real), bytes };
    } catch (error) {
      throw new UserError(`${name} cannot be read: ${causeOf(error)}`);
    }
  });
  return { ...checkout, resolve, find, read };
}
