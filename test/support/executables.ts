import { existsSync } from 'node:fs';
import path from 'node:path';

export function findExecutable(name: string, folders = (process.env.PATH ?? '').split(path.delimiter)) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return folders.map((folder) => path.join(folder, file)).find((candidate) => existsSync(candidate));
}
