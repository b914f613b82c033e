import { devNull } from 'node:os';
import { UserError } from '../../../model/util/user-error';
import { FETCH_LIMITS } from './limits';
import { runProgram, type Run } from './program';
import type { Tree } from './tree';

export const COMMIT = /^[\da-f]{40}$/i;
export const SHORT_COMMIT = /^[\da-f]{7,39}$/i;

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'credential.interactive=false',
  'gc.auto=0',
  'maintenance.auto=false',
  // One pack, whose size is quick to watch.
  'fetch.unpackLimit=1',
];

const ENVIRONMENT = {
  LC_ALL: 'C',
  // None, unless a run names some: a partial clone would fetch what it lacks.
  GIT_ALLOW_PROTOCOL: '',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  // A hook's variables would point Git at the repository that is being committed to.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

const CAUSES: [RegExp, string][] = [
  [
    /Authentication failed|could not read (Username|Password)|unable to get password|Permission denied \(/,
    'Git has no credentials that the server takes (sign in, so that git ls-remote works without a prompt)',
  ],
  [/Host key verification failed/, 'SSH does not know the key of that host'],
  [/Could not resolve (host|proxy)/, 'the host name does not resolve'],
  [/Connection refused|Failed to connect|timed out|unreachable/, 'the server cannot be reached'],
  [/certificate|SSL|TLS/, 'Git does not trust the certificate of the server'],
  [/transport .* not allowed/, 'it leads to an address that is not https, http or ssh'],
  [
    /not found|does not appear to be a git|is this a git repository/i,
    'there is no such repository, or no access',
  ],
];

/** Git ran, and said no. Its own words may quote a token. */
export class GitError extends UserError {}

export async function git(args: string[], run: Run): Promise<Buffer> {
  const { isOk, stdout, stderr } = await runProgram(
    'git',
    [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
    { ...run, env: { ...ENVIRONMENT, ...run.env } },
  );
  if (isOk) return stdout;
  const status = /returned error: (\d{3})\b/.exec(stderr)?.[1];
  if (status) throw new GitError(`the server answered ${status}`);
  throw new GitError(
    CAUSES.find(([sign]) => sign.test(stderr))?.[1] ??
      'git failed. Its own message may quote a secret, so clone it yourself to read that',
  );
}

/** Null where Git says no. */
export function tryGit(args: string[], run: Run): Promise<string | null> {
  return git(args, run).then(
    (printed) => printed.toString().trim(),
    (error: unknown) => {
      if (error instanceof GitError) return null;
      throw error;
    },
  );
}

export function commitAt(folder: string, revision: string, run: Run): Promise<string | null> {
  return tryGit(['-C', folder, 'rev-parse', '--verify', '--quiet', `${revision}^{commit}`], run);
}

/** Straight from the objects: a checkout would run the filters that the revision's attributes name. */
export async function readRevision(folder: string, commit: string, run: Run): Promise<Tree> {
  const listed = await git(['-C', folder, 'ls-tree', '-r', '-l', '-z', commit], run);
  const entries = [...listed.toString().matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)].map(
    ([, mode, type, id, size, name = '']) => ({ mode, type, id, size: Number(size), name }),
  );
  const blobs = entries.filter(({ type }) => type === 'blob');
  if (blobs.some(({ size }) => Number.isNaN(size)))
    throw new UserError('the checkout is a partial clone, which lacks files of that revision');
  if (blobs.reduce((sum, { size }) => sum + size, 0) > FETCH_LIMITS.treeMegabytes * 2 ** 20)
    throw new UserError(`it is larger than the limit of ${FETCH_LIMITS.treeMegabytes} MB`);
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  const contents = await git(['-C', folder, 'cat-file', '--batch'], { ...run, input });
  const [files, links] = [new Map<string, Buffer>(), new Map<string, Buffer>()];
  let offset = 0;
  for (const { mode, size, name } of blobs) {
    const start = contents.indexOf('\n', offset) + 1;
    (mode === '120000' ? links : files).set(name, contents.subarray(start, start + size));
    offset = start + size + 1;
  }
  return { files, links, submodules: entries.flatMap(({ type, name }) => (type === 'commit' ? name : [])) };
}
