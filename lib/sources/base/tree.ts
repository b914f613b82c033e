import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import path from 'node:path';
import { onExit } from 'signal-exit';
import { causeOf } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { runGit } from '../files/git';
import { MAX_FILE_MEGABYTES } from '../files/read-file';
import type { Revision } from './revision';

const [LINK, SUBMODULE] = ['120000', '160000'];
const BATCH_BYTES = 64 * 2 ** 20;
const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';
const UNSAFE_PATH = /(^|[/\\])(\.\.|\.git)([/\\]|$)/i;

interface Entry {
  mode: string;
  id: string;
  size: number;
  name: string;
}

function lacking(commit: string): UserError {
  return new UserError(
    `--base: this clone lacks files of commit ${commit.slice(0, 12)}, and aso-ready downloads none. Clone without --filter and without a sparse checkout`,
  );
}

function entriesOf(repository: string, commit: string): Entry[] {
  const listed = runGit(repository, ['ls-tree', '-r', '-z', '--long', '--full-tree', commit]);
  if (!listed) throw lacking(commit);
  return [...listed.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)]
    .map(([, mode = '', id = '', size, name = '']) => ({ mode, id, size: Number(size), name }))
    .filter(({ name }) => !UNSAFE_PATH.test(name));
}

function batchesOf(entries: Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    if (batches.length === 0 || entry.size > room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(entry);
    room -= entry.size;
  }
  return batches;
}

/** As Git stores them: unlike a checkout or an archive, this runs no filter and heeds no attribute. */
function* blobsOf(repository: string, commit: string, entries: Entry[]): Generator<[Entry, Buffer]> {
  for (const batch of batchesOf(entries)) {
    const output = runGit(repository, ['cat-file', '--batch'], batch.map(({ id }) => `${id}\n`).join(''));
    let offset = 0;
    for (const entry of batch) {
      const head = `${entry.id} blob ${entry.size}\n`;
      const start = offset + head.length;
      if (output?.toString('latin1', offset, start) !== head) throw lacking(commit);
      yield [entry, output.subarray(start, start + entry.size)];
      offset = start + entry.size + 1;
    }
  }
}

/** Gives the paths that it wrote. Folders come first, and nothing is overwritten, so that no write goes through a link. */
function writeTree(repository: string, commit: string, folder: string): string[] {
  const entries = entriesOf(repository, commit);
  const folders = entries.map(({ name, mode }) => (mode === SUBMODULE ? name : path.dirname(name)));
  for (const name of new Set(folders)) mkdirSync(path.join(folder, name), { recursive: true });

  const isAlone = (own: Entry): boolean =>
    !entries.some(
      (other) => other !== own && `${other.name}/`.toLowerCase().startsWith(`${own.name}/`.toLowerCase()),
    );
  const inSubmodules = entries
    .filter(({ mode, name }) => mode === SUBMODULE && existsSync(path.join(repository, name, '.git')))
    .filter(isAlone)
    .filter(({ id, name }) => runGit(path.join(repository, name), ['cat-file', '-e', id]))
    .flatMap(({ id, name }) =>
      writeTree(path.join(repository, name), id, path.join(folder, name)).map((own) => `${name}/${own}`),
    );
  const files = entries.filter(({ mode }) => mode !== SUBMODULE);
  const isTooLarge = ({ size }: Entry): boolean => size > MAX_FILE_MEGABYTES * 2 ** 20;
  // Only their size is ever looked at.
  for (const { name, size } of files.filter(isTooLarge)) {
    writeFileSync(path.join(folder, name), '', { flag: 'wx' });
    truncateSync(path.join(folder, name), size);
  }
  for (const [{ mode, name }, bytes] of blobsOf(
    repository,
    commit,
    files.filter((own) => !isTooLarge(own)),
  ))
    if (mode === LINK) symlinkSync(bytes, path.join(folder, name));
    else writeFileSync(path.join(folder, name), bytes, { flag: 'wx' });
  return [...files.map(({ name }) => name), ...inSubmodules];
}

/** The readers ask Git which files it tracks, and for the remotes by which Flux and Argo CD name the repository. */
function makeRepository(folder: string, files: string[], remotes: string[]): void {
  const index = files.map((name) => `100644 ${EMPTY_BLOB}\t${name}\0`).join('');
  const isMade =
    runGit(folder, ['init', '--quiet', '--template=', '--object-format=sha1']) &&
    runGit(folder, ['-c', `core.hooksPath=${devNull}`, 'update-index', '-z', '--index-info'], index);
  if (!isMade) throw new Error('git could not make a repository of it');
  const config = remotes.map((url, position) => `[remote "${position}"]\nurl = ${JSON.stringify(url)}\n`);
  appendFileSync(path.join(folder, '.git', 'config'), config.join(''));
}

/** Calls `use` with a temporary folder that holds the revision's files. */
export async function withTree<Result>(
  { commit, checkout }: Revision,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'aso-ready-base-')));
  const cleanUp = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = onExit(cleanUp);
  try {
    try {
      makeRepository(folder, writeTree(checkout.root, commit, folder), checkout.remotes());
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(
        `--base: cannot copy commit ${commit.slice(0, 12)} to ${tmpdir()}: ${causeOf(error)}`,
      );
    }
    return await use(folder);
  } finally {
    forget();
    cleanUp();
  }
}
