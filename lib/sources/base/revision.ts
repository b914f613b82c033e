import { realpathSync } from 'node:fs';
import { UserError } from '../../model/util/user-error';
import type { Checkout } from '../files/checkout';
import { findFiles, STANDARD_INPUT } from '../files/find-files';
import { runGit } from '../files/git';

/** The commit that a change starts from. */
export interface Revision {
  /** As the user named it. */
  ref: string;
  commit: string;
  checkout: Checkout;
}

const FULL_HISTORY =
  'Fetch the history: fetch-depth: 0 in actions/checkout, fetchDepth: 0 in Azure Pipelines, or git fetch --unshallow';

function answerOf(folder: string, ...args: string[]): string | undefined {
  return runGit(folder, args)?.toString().trim();
}

function repositoryOf(paths: string[]): Checkout {
  const { checkouts } = findFiles(paths, ['*']);
  const [checkout, ...others] = new Set(checkouts.values());
  if (paths.includes(STANDARD_INPUT) || !checkout)
    throw new UserError('--base needs files or folders in a Git repository, and cannot compare a pipe');
  if (others.length > 0) throw new UserError('--base needs all paths in one Git repository');
  const top = answerOf(checkout.root, 'rev-parse', '--show-toplevel');
  if (top && realpathSync.native(top) === checkout.root) return checkout;
  if (answerOf('.', '--version') === undefined) throw new UserError('--base needs git on the PATH');
  throw new UserError(
    `--base needs a Git repository, and git finds none at ${paths[0]}. If it is another user's, as in a container, list it under safe.directory`,
  );
}

/** The merge base of `ref` and HEAD, in the repository that the paths are in. */
export function findRevision(ref: string, paths: string[]): Revision {
  const checkout = repositoryOf(paths);
  const git = (...args: string[]): string | undefined => answerOf(checkout.root, ...args);
  const commitOf = (name: string): string | undefined =>
    git('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  const named = commitOf(ref);
  const commit = named && git('merge-base', named, 'HEAD');
  if (commit) return { ref, commit, checkout };

  const isShallow = git('rev-parse', '--is-shallow-repository') === 'true';
  const problem = named
    ? `${ref} and HEAD have no commit in common`
    : `Git knows no commit ${JSON.stringify(ref)}`;
  if (isShallow) throw new UserError(`--base: ${problem} in this shallow clone. ${FULL_HISTORY}`);
  const advice = commitOf(`origin/${ref}`)
    ? `Did you mean origin/${ref}?`
    : 'Is it spelt right, and has it been fetched?';
  throw new UserError(`--base: ${problem}.${named ? '' : ` ${advice}`}`);
}

/** By their paths from the top: where each file that has moved since was. The index is asked, since that runs no filter. */
export function formerPaths({ commit, checkout }: Revision): Map<string, string> {
  const args = [
    'diff-index',
    '--cached',
    '--find-renames',
    '-l0',
    '--diff-filter=R',
    '--name-status',
    '-z',
    commit,
  ];
  const listed = runGit(checkout.root, args)?.toString() ?? '';
  return new Map(
    [...listed.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].map(([, from = '', to = '']) => [to, from]),
  );
}
