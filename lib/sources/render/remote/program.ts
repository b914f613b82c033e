import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { onExit } from 'signal-exit';
import { causeOf, readBytes } from '../../../model/util/read-text';
import { errorCode, UserError } from '../../../model/util/user-error';
import { FETCH_LIMITS } from './limits';

const ERROR_CHARACTERS = 16_000;

export interface Run {
  seconds: number;
  env?: Partial<NodeJS.ProcessEnv>;
  input?: string;
  /** Ends the program. Its reason is thrown. */
  signal?: AbortSignal;
}

/** Runs one of the user's own programs, with their settings. What it prints may hold secrets. */
export async function runProgram(
  program: string,
  args: string[],
  { seconds, env, input, signal }: Run,
): Promise<{ isOk: boolean; stdout: Buffer; stderr: string }> {
  // In a session of its own it has no terminal to prompt on, and its children end with it.
  const child = spawn(program, args, {
    // Neither a relative entry of the PATH nor Git's search for a repository may lead to the files being checked.
    cwd: path.parse(process.cwd()).root,
    env: { ...process.env, ...env },
    detached: true,
  });
  function stop(): void {
    if (child.pid && child.exitCode === null && child.signalCode === null)
      process.kill(-child.pid, 'SIGKILL');
  }
  const forget = onExit(stop);
  const timeout = AbortSignal.timeout(seconds * 1000);
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr = `${stderr}${chunk}`.slice(-ERROR_CHARACTERS)));
  child.stdin.on('error', () => {}).end(input);
  try {
    const [stdout] = await Promise.all([
      readBytes(child.stdout, FETCH_LIMITS.treeMegabytes),
      once(child, 'close', { signal: signal ? AbortSignal.any([signal, timeout]) : timeout }),
    ]);
    return { isOk: child.exitCode === 0, stdout, stderr };
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) throw new UserError(`it took longer than ${seconds} s`);
    throw new UserError(errorCode(error) === 'ENOENT' ? `${program} is not on the PATH` : causeOf(error));
  } finally {
    forget();
    stop();
  }
}
