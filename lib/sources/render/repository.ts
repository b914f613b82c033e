import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../../model/util/collections';
import { causeOf } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import type { Checkout } from '../files/checkout';
import { isWithin, type OnPath } from '../files/paths';
import { MAX_FILE_MEGABYTES } from '../files/read-file';
import { readsAsPath, shownPath } from '../../model/address';

const UNQUOTED = 'The path on this line (not quoted, in case it is a secret)';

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

/** For a field that can hold nothing but a path, so that an error may quote it. */
export function relativePath(written: string): string {
  const inside = path.posix.join('.', written);
  return inside.startsWith('../') ? inside : `./${inside}`;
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
      throw error;
    }
  });

  /** A secret that stands where a path belongs leads nowhere, so an entry is quoted only if something shows it to be a path. */
  function mayQuote(folder: string, entry: string): boolean {
    const [first = ''] = entry.split('/');
    return readsAsPath(entry) || (first !== '' && existsSync(path.join(folder, first)));
  }

  function describe(folder: string, entry: string): string {
    return mayQuote(folder, entry) ? nameOf(path.resolve(folder, shownPath(entry))) : UNQUOTED;
  }

  function lookUp(folder: string, entry: string): Entry | undefined {
    try {
      return entryAt(path.resolve(folder, entry));
    } catch (error) {
      throw new UserError(`${describe(folder, entry)} cannot be read: ${causeOf(error)}`);
    }
  }

  function find(folder: string, entry: string): Entry | undefined {
    const written = path.resolve(folder, entry);
    if (!isWithin(root, written))
      throw outside(readsAsPath(entry) ? `The path ${shownPath(entry)}` : UNQUOTED);
    const found = lookUp(folder, entry);
    if (found && !isWithin(root, found.real)) throw outside(`The link ${nameOf(written)}`);
    return found;
  }

  function resolve(folder: string, entry: string): Entry {
    const found = find(folder, entry);
    if (found) return found;
    throw new UserError(`${describe(folder, entry)} does not exist`);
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
