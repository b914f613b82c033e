import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { maskText } from '../../masking/mask-text';
import { errorCode, UserError } from '../../shared/user-error';
import { MAX_BUNDLE_BYTES, parseBundle } from '../builder/parse-bundle';

const DOWNLOAD_LIMIT_MS = 10 * 60_000;

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_BUNDLE_BYTES) throw new UserError(`it is larger than ${MAX_BUNDLE_BYTES / 2 ** 20} MB`);
    yield chunk;
  }
}

async function download(url: string): Promise<AsyncIterable<Uint8Array>> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) });
  if (!response.ok || !response.body) throw new UserError(`the server answered ${response.status}`);
  return response.body;
}

function causeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return errorCode(error) ?? errorCode(error instanceof Error && error.cause) ?? 'the request failed';
}

/** The documents of a CRD bundle in a file or at an http(s) address. */
export async function readAsset(place: string): Promise<unknown[]> {
  const isUrl = /^https?:\/\//i.test(place);
  try {
    const bytes = await buffer(withinLimit(isUrl ? await download(place) : createReadStream(place)));
    return parseBundle(bytes, isUrl ? new URL(place).pathname : place);
  } catch (error) {
    const hint = isUrl ? ' You can also download it yourself, and name the file.' : '';
    throw new UserError(`Cannot read ${maskText(place)}: ${causeOf(error)}.${hint}`);
  }
}
