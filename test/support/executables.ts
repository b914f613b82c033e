import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

export function findExecutable(name: string, folders = (process.env.PATH ?? '').split(path.delimiter)) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return folders.map((folder) => path.join(folder, file)).find((candidate) => existsSync(candidate));
}

/** Does nothing without micromamba, so the caller looks for its program again. */
export function installFromConda(prefix: string, packages: string[]) {
  if (!findExecutable('micromamba')) return;
  const args = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages];
  spawnSync('micromamba', args, { stdio: 'inherit' });
}
