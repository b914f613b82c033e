import { spawnSync } from 'node:child_process';
import { maskText } from '../../lib/model/masking/mask-text';
import { UserError } from '../../lib/model/util/user-error';
import { runGit } from '../../lib/sources/files/git';
import type { PullRequest } from './service';

function revParse(...args: string[]): string | undefined {
  return runGit('.', ['rev-parse', ...args])
    ?.toString()
    .trim();
}

export function headCommit(): string {
  const commit = revParse('--verify', 'HEAD');
  if (commit) return commit;
  throw new UserError(
    'Git finds no commit here. In a container, it needs git, and the checkout under safe.directory',
  );
}

function fetchHistory(...args: string[]): void {
  const { status, stderr } = spawnSync(
    'git',
    ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...args],
    {
      encoding: 'utf8',
      env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
    },
  );
  if (status === 0) return;
  throw new UserError(
    `Cannot fetch the base (${maskText(stderr.trim())}). A checkout that keeps no credentials needs fetch-depth: 0`,
  );
}

/** The revision for --base. What a shallow checkout lacks of it is fetched. */
export function fetchBase({ branch, mergeCommit }: PullRequest): string {
  const head = headCommit();
  // The target may have moved on since, and the merge's first parent has not.
  if (head === mergeCommit) {
    if (!revParse('--verify', 'HEAD^1')) fetchHistory('--depth=2', 'origin', head);
    return 'HEAD^1';
  }
  const name = branch.replace(/^(refs\/heads|origin)\//, '');
  const tracking = `refs/remotes/origin/${name}`;
  const refspec = `+refs/heads/${name}:${tracking}`;
  if (revParse('--is-shallow-repository') === 'true') fetchHistory('--unshallow', 'origin', refspec, head);
  else if (!revParse('--verify', tracking)) fetchHistory('origin', refspec);
  return `origin/${name}`;
}
