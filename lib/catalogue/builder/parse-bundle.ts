import { gunzipSync } from 'node:zlib';
import { lineFinder } from '../../model/util/lines';
import { UserError } from '../../model/util/user-error';
import { YamlError } from '../../model/yaml/error';
import { parseAll } from '../../model/yaml/parse';

// A real one is about 50 MB.
export const MAX_BUNDLE_MEGABYTES = 256;

export function parseBundle(bytes: Buffer, name: string): unknown[] {
  const content = name.endsWith('.gz')
    ? gunzipSync(bytes, { maxOutputLength: MAX_BUNDLE_MEGABYTES * 2 ** 20 })
    : bytes;
  const text = new TextDecoder().decode(content);
  try {
    return parseAll(text);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    if (error.isPastLimit) throw new UserError(error.message);
    throw new UserError(`it is not valid YAML at line ${lineFinder(text)(error.position)}`);
  }
}
