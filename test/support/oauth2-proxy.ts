import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { findExecutable, installFromConda } from './executables';
import { eventually } from './loopback';

const PREFIX = path.join(PACKAGE_ROOT, '.cache', 'oauth2-proxy');

/** Undefined where it cannot be had. */
export function provideOauth2Proxy() {
  const find = () =>
    findExecutable('oauth2-proxy') ?? findExecutable('oauth2-proxy', [path.join(PREFIX, 'bin')]);
  if (!find()) installFromConda(PREFIX, ['oauth2-proxy>=7.15']);
  return find();
}

/** Resolves once it answers on `port`, which its configuration names. */
export async function startOauth2Proxy(args: string[], cwd: string, port: number) {
  const child = spawn(provideOauth2Proxy()!, args, { cwd });
  const exited = once(child, 'exit');
  // On SIGTERM it waits for the event streams to end.
  const stop = async () => void (child.kill('SIGKILL'), await exited);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  await eventually(async () => child.exitCode ?? fetch(`http://127.0.0.1:${port}/ping`)).catch(stop);
  if (child.killed || child.exitCode !== null) throw new Error(`oauth2-proxy did not start: ${log}`);
  return { stop };
}
