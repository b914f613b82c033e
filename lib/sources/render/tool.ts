import { spawn } from 'node:child_process';
import { once as event } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { onExit } from 'signal-exit';
import which from 'which';
import { memoize } from '../../model/util/collections';
import { causeOf, readBytes } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';

export const BUILD_LIMITS = { seconds: 60, outputMegabytes: 64, atOnce: Math.min(availableParallelism(), 8) };
const ERROR_CHARACTERS = 64_000;
const HAS_GROUPS = process.platform !== 'win32';

export type Tool = 'kustomize' | 'helm';

export interface Job {
  tool: Tool;
  args: string[];
  /** All that it can read, by their paths from its working directory. */
  files: Map<string, Buffer | string>;
  /** Whether Kustomize inflates charts. */
  usesHelm?: boolean;
  /** Whether to run it though an equal one has run. */
  isRepeat?: boolean;
}

export class MissingToolError extends UserError {}

/** The tool's own words may quote a secret, so they are no part of the message. */
export class ToolError extends UserError {
  readonly #stderr: string;

  constructor(tool: Tool, stderr: string) {
    super(`${tool} failed`);
    this.#stderr = stderr;
  }

  get stderr(): string {
    return this.#stderr;
  }
}

const INSTALL: Record<Tool, string> = {
  kustomize:
    'Neither kustomize nor kubectl is on the PATH. Install one: https://kubectl.docs.kubernetes.io/installation/kustomize',
  helm: 'helm is not on the PATH. Install it: https://helm.sh/docs/intro/install',
};

/** A relative entry of the PATH would find a program of the repository's. */
export function findProgram(name: string): string | null {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.length > 0 ? which.sync(name, { path: folders.join(path.delimiter), nothrow: true }) : null;
}

export function commandOf({ tool, args, usesHelm }: Job, find: typeof findProgram): [string, ...string[]] {
  const need = (own: Tool, name: string = own): string => {
    const program = find(name);
    if (program) return program;
    throw new MissingToolError(INSTALL[own]);
  };
  if (tool === 'helm') return [need('helm'), ...args];
  const all = usesHelm ? [...args, '--enable-helm', `--helm-command=${need('helm')}`] : args;
  return find(tool) ? [need(tool), 'build', ...all] : [need(tool, 'kubectl'), 'kustomize', ...all];
}

function writeFiles(folder: string, files: Job['files']): void {
  const makeFolder = memoize((own: string) => mkdirSync(own, { recursive: true }));
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    if (!file.startsWith(folder + path.sep)) throw new UserError('a name leads out of its folder');
    makeFolder(path.dirname(file));
    writeFileSync(file, content);
  }
}

/** In a folder of copies, and with no variable that leads to a plugin, a cluster, Git or the user's settings. */
export async function execute(
  job: Job,
  [program, ...args]: [string, ...string[]],
  seconds: number,
): Promise<string> {
  const home = mkdtempSync(path.join(tmpdir(), 'aso-ready-'));
  const folder = path.join(home, 'work');
  let stop = (): void => {};
  const cleanUp = (): void => (stop(), rmSync(home, { recursive: true, force: true }));
  const forget = onExit(cleanUp);
  try {
    writeFiles(folder, job.files);
    const env = {
      HOME: home,
      TMPDIR: home,
      KUBECONFIG: path.join(home, 'none'),
    } as Partial<NodeJS.ProcessEnv>;
    // In a group of its own, so that the Helm that Kustomize starts ends with it.
    const child = spawn(program, args, {
      cwd: folder,
      env: env as NodeJS.ProcessEnv,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: HAS_GROUPS,
    });
    stop = () => {
      if (child.pid && child.exitCode === null && child.signalCode === null)
        process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    };
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr = `${stderr}${chunk}`.slice(-ERROR_CHARACTERS)));
    const signal = AbortSignal.timeout(seconds * 1000);
    const [stdout] = await Promise.all([
      readBytes(child.stdout, BUILD_LIMITS.outputMegabytes).catch(() => {
        throw new UserError(`it printed more than the limit of ${BUILD_LIMITS.outputMegabytes} MB`);
      }),
      event(child, 'close', { signal }).catch((error: unknown) => {
        throw signal.aborted
          ? new UserError(`it had not finished after ${seconds} s (--timeout gives it longer)`)
          : error;
      }),
    ]);
    if (child.exitCode !== 0) throw new ToolError(job.tool, stderr);
    return stdout.toString();
  } catch (error) {
    throw error instanceof ToolError ? error : new UserError(`${job.tool} gave no result: ${causeOf(error)}`);
  } finally {
    forget();
    cleanUp();
  }
}
