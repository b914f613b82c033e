import { run } from '../../lib/cli/run';
import { runGit } from '../../lib/sources/files/git';
import { azure } from './azure';
import { checkIn } from './check';
import { gitHub } from './github';

export function gitHubAction(): Promise<number> {
  return checkIn(gitHub);
}

export function azurePipelines(): Promise<number> {
  return checkIn(azure);
}

/** Where nothing is being committed, as under `pre-commit run --all-files`, old findings fail too. */
function baseOfHook(): string | undefined {
  const { PRE_COMMIT_FROM_REF: from, GIT_INDEX_FILE: isCommitting } = process.env;
  if (from) return from;
  if (!runGit('.', ['rev-parse', '--verify', '--quiet', 'HEAD'])) return undefined;
  return isCommitting || !runGit('.', ['diff-index', '--cached', '--quiet', 'HEAD']) ? 'HEAD' : undefined;
}

export function preCommit(): Promise<number> {
  const base = baseOfHook();
  const streams = {
    stdin: process.stdin,
    out: (text: string) => process.stdout.write(text),
    err: (text: string) => process.stderr.write(text),
  };
  // Always with a path, or the command would read the current kube context.
  return run(['check', '.', ...(base ? [`--base=${base}`] : []), ...process.argv.slice(2)], streams);
}
