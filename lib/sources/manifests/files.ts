import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { errorCode, UserError } from '../../shared/user-error';

export const STANDARD_INPUT = '-';
export const MAX_FILE_MEGABYTES = 128;

const MANIFEST_NAME = /\.(ya?ml|json)$/i;
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

export interface FoundFiles {
  files: string[];
  unreadable: { file: string; cause: string }[];
}

/** The named files, and the YAML and JSON files below the named folders: each once, however it is linked. */
export async function findFiles(paths: string[]): Promise<FoundFiles> {
  const found: FoundFiles = { files: [], unreadable: [] };
  const seen = new Set<string>();

  async function visit(entry: string, isNamed: boolean): Promise<void> {
    const stats = await stat(entry);
    if (!stats.isDirectory() && !isNamed && !(stats.isFile() && MANIFEST_NAME.test(entry))) return;
    // A pipe, as from `<(helm template …)`, has no real path.
    const identity = stats.isFIFO() ? entry : await realpath(entry);
    if (seen.has(identity)) return;
    seen.add(identity);
    if (!stats.isDirectory()) {
      found.files.push(entry);
      return;
    }
    for (const name of (await readdir(entry)).sort().filter((child) => !SKIPPED_FOLDERS.has(child))) {
      const file = path.join(entry, name);
      await visit(file, false).catch((error: unknown) =>
        found.unreadable.push({ file, cause: causeOf(error) }),
      );
    }
  }

  for (const named of new Set(paths)) {
    if (named === STANDARD_INPUT) found.files.push(named);
    else {
      await visit(path.normalize(named), true).catch((error: unknown) => {
        throw new UserError(`Cannot read ${named}: ${causeOf(error)}`);
      });
    }
  }
  return found;
}

export function causeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const code = errorCode(error);
  if (code === null) throw error;
  return { ENOENT: 'no such file or folder', EACCES: 'permission denied' }[code] ?? code;
}

export async function readText(file: string, standardInput: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === STANDARD_INPUT
    ? standardInput
    : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_MEGABYTES * 2 ** 20)
      throw new UserError(`it is larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
