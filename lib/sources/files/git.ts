import { spawnSync } from 'node:child_process';

const TIMEOUT_MS = 60_000;
const OUTPUT_BYTES = 2 ** 30;
/** A partial clone would download what it lacks, and write that into .git. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** What Git prints in a folder. Null where it fails, or is not installed. */
export function runGit(folder: string, args: string[], input?: string): Buffer | null {
  // A repository's own configuration could name a program as its file monitor.
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: folder,
    // A hook's variables would point Git at another index.
    env: {
      ...process.env,
      GIT_DIR: undefined,
      GIT_WORK_TREE: undefined,
      GIT_INDEX_FILE: undefined,
      ...OFFLINE,
    },
    input,
    timeout: TIMEOUT_MS,
    maxBuffer: OUTPUT_BYTES,
  });
  return status === 0 ? stdout : null;
}
