import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { groupBy, once } from '../../model/util/collections';
import { runGit } from './git';
import { isWithin, pathsDownTo, toSlashes } from './paths';

/** A repository on the disk. All paths are real ones. */
export interface Checkout {
  root: string;
  /** For a sentence: `the repository`. */
  title: string;
  /** Where it came from, if it is not one that the user named. */
  address?: string;
  /** The URLs of its Git remotes. They may hold tokens. */
  remotes: () => string[];
  /** A path as it is shown. */
  nameOf: (real: string) => string;
  /** A path as ids hold it, which is the same from any working directory. */
  keyOf: (real: string) => string;
}

export interface NamedPath {
  /** As the user wrote it. */
  entry: string;
  real: string;
  /** Itself, or the one that it is in. */
  folder: string;
}

function commonFolder(named: NamedPath[]): string {
  const way = pathsDownTo(named[0]?.folder ?? path.resolve());
  return way.findLast((folder) => named.every(({ real }) => isWithin(folder, real))) ?? path.resolve();
}

function remotesOf(root: string): string[] {
  const listed = runGit(root, ['remote', '--verbose'])?.toString() ?? '';
  return [...listed.matchAll(/^\S+\t(\S+)/gm)].flatMap(([, url]) => url ?? []);
}

function namerOf(named: NamedPath[]): Checkout['nameOf'] {
  const isAbsolute = named.every(({ entry }) => path.isAbsolute(entry));
  const here = realpathSync.native('.');
  // Reversed, so that the first of each path is the one that stays.
  const positions = new Map(named.map(({ real }, index) => [real, index] as const).reverse());
  return (real) => {
    const own = named[Math.min(...pathsDownTo(real).flatMap((above) => positions.get(above) ?? []))];
    if (own) return toSlashes(path.join(own.entry, path.relative(own.real, real)));
    return toSlashes(isAbsolute ? real : path.relative(here, real) || '.');
  };
}

/** Without Git, the working directory stands for the repository if it holds all that was named. */
function checkoutOf(gitRoot: string | undefined, named: NamedPath[], prefix: string): Checkout {
  const [top, here] = [gitRoot ?? commonFolder(named), realpathSync.native('.')];
  const root = gitRoot ?? (isWithin(here, top) ? here : top);
  return {
    root,
    title: gitRoot ? 'the repository' : root === here ? 'the working directory' : 'the folder that was named',
    remotes: once(() => (gitRoot ? remotesOf(gitRoot) : [])),
    nameOf: namerOf(named),
    keyOf: (real) =>
      prefix +
      toSlashes(isWithin(top, real) ? real.slice(path.join(top, path.sep).length) : path.relative(top, real)),
  };
}

function gitRootOf(folder: string): string | undefined {
  return pathsDownTo(folder).findLast((above) => existsSync(path.join(above, '.git')));
}

/** A file as it is shown, from the root of its Git repository. Undefined for one that is in none, or not on the disk. */
export function pathInRepository(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const real = realpathSync.native(file);
  const root = gitRootOf(path.dirname(real));
  return root && toSlashes(path.relative(root, real));
}

/** The repository that each named path is in. Of several, each has its folder's name before its keys. */
export function checkoutsOf(named: NamedPath[]): Map<NamedPath, Checkout> {
  const byRoot = groupBy(named, ({ folder }) => gitRootOf(folder));
  return new Map(
    [...byRoot].flatMap(([gitRoot, own]) => {
      const prefix = gitRoot && byRoot.size > 1 ? `${path.basename(gitRoot)}/` : '';
      const checkout = checkoutOf(gitRoot, own, prefix);
      return own.map((one) => [one, checkout] as const);
    }),
  );
}
