import { maskText } from '../../masking/mask-text';
import { readBytes } from '../../shared/read-text';
import { errorCode, UserError } from '../../shared/user-error';
import { MAX_BUNDLE_MEGABYTES, parseBundle } from '../builder/parse-bundle';

const DOWNLOAD_LIMIT_MS = 10 * 60_000;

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
    const bytes = await readBytes(isUrl ? await download(place) : place, MAX_BUNDLE_MEGABYTES);
    return parseBundle(bytes, isUrl ? new URL(place).pathname : place);
  } catch (error) {
    const hint = isUrl ? ' You can also download it yourself, and name the file.' : '';
    throw new UserError(`Cannot read ${maskText(place)}: ${causeOf(error)}.${hint}`);
  }
}
