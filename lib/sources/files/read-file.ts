import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import type { Catalogue } from '../../catalogue/catalogue';
import { readBytes } from '../../model/util/read-text';
import { API_VERSION_KEY, apiNamesIn, patternsOf } from './api-names';

export const MAX_FILE_MEGABYTES = 128;

const CHUNK = Buffer.allocUnsafe(2 ** 20);
// As Git tells a binary file.
const BYTES_SNIFFED = 8000;
const OVERLAP = 256;

/** A stream costs more than checking a small file, so it is left to pipes and to what the limit will refuse. */
export function readWhole(file: string): Buffer | Promise<Buffer> {
  const stats = statSync(file);
  const fits = stats.isFile() && stats.size > 0 && stats.size <= MAX_FILE_MEGABYTES * 2 ** 20;
  return fits ? readFileSync(file) : readBytes(file, MAX_FILE_MEGABYTES);
}

/** A folder may hold unrelated files of any size, which must neither fill the memory nor count as too large. */
export function isWorthReading(file: string, catalogue: Catalogue): boolean {
  const descriptor = openSync(file, 'r');
  try {
    let [isWide, hasKey, hasName] = [false, false, false];
    for (let position = 0; ; position += CHUNK.length - OVERLAP) {
      const bytes = CHUNK.subarray(0, readSync(descriptor, CHUNK, 0, CHUNK.length, position));
      if (position === 0) {
        isWide = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
        if (!isWide && bytes.subarray(0, BYTES_SNIFFED).includes(0)) return false;
      }
      const text = isWide ? bytes.toString('latin1').replaceAll('\0', '') : bytes.toString('latin1');
      const names = patternsOf(catalogue).outsideUrl.test(text) ? apiNamesIn(text, catalogue) : [];
      hasName ||= names.some(({ match }) => match !== 'host');
      hasKey ||= API_VERSION_KEY.test(text);
      if ((hasKey && hasName) || names.some(({ match }) => match === 'exact')) return true;
      if (bytes.length < CHUNK.length) return false;
    }
  } finally {
    closeSync(descriptor);
  }
}
