import { createReadStream } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { errorCode, UserError } from './user-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
  ENOSPC: 'no space left on device',
  EDQUOT: 'disk quota exceeded',
  EFBIG: 'file too large',
  EROFS: 'read-only file system',
};

/** Why a file could not be read or written, in words that quote none of it. */
export function causeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const code = errorCode(error);
  if (code === null) throw error;
  return CAUSES[code] ?? code;
}

/** A pipe has no size to ask for, so the limit is kept while reading. */
export async function readBytes(
  source: string | AsyncIterable<Uint8Array>,
  limitMegabytes: number,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream: AsyncIterable<Uint8Array> = typeof source === 'string' ? createReadStream(source) : source;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limitMegabytes * 2 ** 20)
      throw new UserError(`it is larger than the limit of ${limitMegabytes} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** UTF-8, or the UTF-16 that a byte-order mark announces, as PowerShell's `>` writes it. */
export function decodeText(bytes: Buffer): string {
  return legacyHookDecode(bytes);
}

/** For a file without which the command cannot run. `what` reads "the baseline". */
export async function readNamedFile(file: string, what: string, limitMegabytes: number): Promise<string> {
  try {
    return decodeText(await readBytes(file, limitMegabytes));
  } catch (error) {
    throw new UserError(`Cannot read ${what} ${file}: ${causeOf(error)}`);
  }
}
