import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { memoize, remember } from '../../model/util/collections';
import { parseOutput, type Output } from './output';
import { BUILD_LIMITS, commandOf, execute, findProgram, MissingToolError, ToolError, type Job } from './tool';

export interface Progress {
  done: number;
  /** So far: a build may lead to more. */
  total: number;
}

export interface Runner {
  run: (job: Job) => Promise<Output[]>;
  /** Forgets the builds that were not asked for since the last call, and those that may end otherwise next time. */
  sweep: () => void;
}

const digestOf = remember((bytes: Buffer) => createHash('sha256').update(bytes).digest('base64'));

function keyOf({ files, ...job }: Job): string {
  const contents = [...files].map(([name, own]) => [name, typeof own === 'string' ? [own] : digestOf(own)]);
  return createHash('sha256')
    .update(JSON.stringify([job, contents]))
    .digest('base64');
}

/** Equal builds run once. */
export function createRunner(seconds = BUILD_LIMITS.seconds, onProgress?: (now: Progress) => void): Runner {
  const limit = pLimit(BUILD_LIMITS.atOnce);
  let [results, earlier] = [new Map<string, Promise<Output[]>>(), new Map<string, Promise<Output[]>>()];
  let passing = new Set<string>();
  let find = memoize(findProgram);
  let progress: Progress = { done: 0, total: 0 };

  const probe = memoize(async (program: string) => {
    const bare: Job = { tool: 'helm', args: [], files: new Map([['none', '']]) };
    await execute(bare, [program, '--help'], seconds).catch(() => {
      throw new MissingToolError(
        `${program} does not run without your environment. If it is a shim of asdf or mise, put the folder that \`asdf which\` or \`mise which\` names first on the PATH.`,
      );
    });
  });

  async function build(job: Job): Promise<string> {
    const command = commandOf(job, find);
    return execute(job, command, seconds).catch(async (error: unknown) => {
      // The files may not be at fault.
      if (error instanceof ToolError) await probe(command[0]);
      throw error;
    });
  }

  async function start(job: Job, key: string): Promise<Output[]> {
    progress.total += 1;
    try {
      return parseOutput(await limit(build, job), job.tool);
    } catch (error) {
      if (!(error instanceof ToolError)) passing.add(key);
      throw error;
    } finally {
      progress.done += 1;
      onProgress?.({ ...progress });
    }
  }

  return {
    run(job) {
      const key = keyOf(job);
      const result = results.get(key) ?? earlier.get(key) ?? start(job, key);
      results.set(key, result);
      return result;
    },
    sweep() {
      for (const key of passing) results.delete(key);
      [earlier, results, passing] = [results, new Map<string, Promise<Output[]>>(), new Set()];
      [find, progress] = [memoize(findProgram), { done: 0, total: 0 }];
    },
  };
}
