import { gunzipSync } from 'node:zlib';
import { loadAll, YAMLException } from 'js-yaml';
import { UserError } from '../../shared/user-error';

// A real one is about 50 MB.
export const MAX_BUNDLE_MEGABYTES = 256;

export function parseBundle(bytes: Buffer, name: string): unknown[] {
  const content = name.endsWith('.gz')
    ? gunzipSync(bytes, { maxOutputLength: MAX_BUNDLE_MEGABYTES * 2 ** 20 })
    : bytes;
  try {
    return loadAll(new TextDecoder().decode(content));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new UserError(`it is not valid YAML at line ${(error.mark?.line ?? 0) + 1}`);
  }
}
