import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { findTool } from './binaries';

/** Runs a command as a user who pastes it would. The folder is also the home, so no kubeconfig of the developer's is near. */
export async function paste(command: string, folder: string) {
  const PATH = [folder, path.dirname(findTool('kubectl')!), process.env.PATH].join(path.delimiter);
  const child = spawn('sh', ['-c', command], {
    cwd: folder,
    env: { PATH, HOME: folder },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { code, stdout, stderr };
}
