import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { scratchFolder } from './scratch';

export const COMMAND = path.join(PACKAGE_ROOT, 'bin', 'aso-ready.js');

export type Served = Awaited<ReturnType<typeof startServe>>;

/** The built `serve`, on a free port unless `args` name one, from outside the checkout. */
export async function startServe(args: string[], variables: Record<string, string> = {}) {
  const cwd = scratchFolder();
  const env = { ...process.env, KUBECONFIG: path.join(cwd, 'absent'), ASO_READY_DATA_DIR: cwd, ...variables };
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...args], { cwd, env });
  const kill = () => child.kill();
  process.once('exit', kill);
  const exited = once(child, 'exit').finally(() => process.off('exit', kill));
  let log = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        const address = /listening.*?"(http:[^"]+)"/.exec((log += chunk))?.[1];
        if (address) resolve(address);
      });
    exited.then(() => reject(new Error(`serve ended without listening: ${log}`)));
  });
  const request = (route: string, headers = {}) => fetch(`${url}/api/v1/${route}`, { headers });
  return {
    url,
    pid: child.pid!,
    log: () => log,
    leaveLog: () => child.stderr.destroy(),
    request,
    get: async (route: string, headers = {}) => (await request(route, headers)).json(),
    stop: () => (child.kill(), exited),
  };
}
