import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import type { installPackage } from './package';

const NOBODY = 65_534;

/**
 * The installed `serve` as a pod runs it, until the test ends: not as root, where it can write nothing, and with no
 * environment but `env`.
 */
export function serveInstalled(
  { folder, bin }: Awaited<ReturnType<typeof installPackage>>,
  args: string[],
  env: Record<string, string> = {},
) {
  execFileSync('chmod', ['-R', 'a+rX,a-w', folder]);
  const child = spawn(process.execPath, [bin, 'serve', ...args], {
    cwd: folder,
    env: { HOME: folder, TMPDIR: folder, ...env } as unknown as NodeJS.ProcessEnv,
    ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }),
  });
  const closed = once(child, 'close');
  const printed = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (printed.stdout += chunk));
  child.stderr.on('data', (chunk) => (printed.stderr += chunk));
  onTestFinished(async () => {
    execFileSync('chmod', ['-R', 'u+w', folder]);
    child.kill('SIGKILL');
    await closed;
  });
  return printed;
}
