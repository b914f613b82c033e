import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { maskText } from '../../../model/masking/mask-text';
import { asList, parseJson } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { toSlashes, type OnPath } from '../../files/paths';
import { repositoryKey, shownAddress } from '../../../model/address';
import { openRepository, type Repository } from '../repository';
import { FETCH_LIMITS } from './limits';
import type { Caveats } from './remotes';

/** The files of a revision or an artifact, by their paths. */
export interface Tree {
  files: Map<string, Buffer>;
  links?: Map<string, Buffer>;
  submodules?: string[];
}

/** It makes the folder the top of a repository to the ignore rules, and one in which Git refuses to run. */
const MARKER = '.git';
const UNSAFE_NAME = /^\/|(?:^|[/\\])(?:\.\.|\.git)(?:[/\\]|$)/i;

export function writeTree({ files, links = new Map(), submodules = [] }: Tree, folder: string): void {
  const names = [...files.keys(), ...links.keys()];
  if (names.length > FETCH_LIMITS.treeFiles)
    throw new UserError(`it has more than the limit of ${FETCH_LIMITS.treeFiles.toLocaleString('en')} files`);
  if (names.some((name) => UNSAFE_NAME.test(name)))
    throw new UserError('it holds a path that leads out of it, or into .git');
  // Links come last, so that nothing is written through one.
  for (const parent of new Set(names.map((name) => path.dirname(name))))
    mkdirSync(path.join(folder, parent), { recursive: true });
  for (const [name, bytes] of files) writeFileSync(path.join(folder, name), bytes);
  writeFileSync(path.join(folder, MARKER), JSON.stringify(submodules));
  for (const [name, target] of links) symlinkSync(target, path.join(folder, name));
}

/** A path in a remote source as ids hold it, which is the same however the source was had. */
export function remoteKey(url: string, inner: string): string {
  return `${maskText(repositoryKey(url))}//${inner}`;
}

/** A folder that stands for a remote source. `nameOf` gets a path from its top. */
export function openFolder(
  url: string,
  root: string,
  nameOf: (inner: string) => string,
  onPath?: OnPath,
): Repository {
  const innerOf = (real: string): string => toSlashes(path.relative(root, real));
  const address = shownAddress(url);
  return openRepository(
    {
      root,
      title: address,
      address,
      remotes: () => [url],
      nameOf: (real) => nameOf(innerOf(real)),
      keyOf: (real) => remoteKey(url, innerOf(real)),
    },
    undefined,
    onPath,
  );
}

/** What `writeTree` wrote. */
export function openTree(url: string, root: string): Repository & Caveats {
  const nameOf = (inner: string): string => shownAddress(url) + (inner && `//${inner}`);
  const unread = asList(parseJson(readFileSync(path.join(root, MARKER), 'utf8'))).map((inner) => ({
    address: nameOf(String(inner)),
    what: 'a Git submodule',
    advice: 'Check that revision out with its submodules, and name the checkout with --repo URL=DIR.',
  }));
  return { ...openFolder(url, root, nameOf), unread };
}
