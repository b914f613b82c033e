import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK = Buffer.allocUnsafe(2 ** 20);
// As Git tells a binary file.
const BYTES_SNIFFED = 8000;
const OVERLAP = 256;
const ASO_VERSION = /\.azure\.com\\?\/v\d|\.v\d\w{8,30}\.[a-z]+\.azure\.com/;
const API_VERSION = /api_?version["'\\ \t]{0,40}[:=]/i;
const GROUP = /["' ][a-z]{1,40}\.azure\.com["'/]/;

/** Whether a file is text that is worth reading whole. It holds one chunk at a time, so its size is no matter. */
export function mayNameAsoApi(file: string): boolean {
  const descriptor = openSync(file, 'r');
  try {
    let [isWide, hasKey, hasGroup] = [false, false, false];
    for (let position = 0; ; position += CHUNK.length - OVERLAP) {
      const bytes = CHUNK.subarray(0, readSync(descriptor, CHUNK, 0, CHUNK.length, position));
      if (position === 0) {
        isWide = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
        if (!isWide && bytes.subarray(0, BYTES_SNIFFED).includes(0)) return false;
      }
      const text = isWide ? bytes.toString('latin1').replaceAll('\0', '') : bytes.toString('latin1');
      if (text.includes('.azure.com')) {
        if (ASO_VERSION.test(text)) return true;
        hasGroup ||= GROUP.test(text);
      }
      hasKey ||= API_VERSION.test(text);
      if (hasKey && hasGroup) return true;
      if (bytes.length < CHUNK.length) return false;
    }
  } finally {
    closeSync(descriptor);
  }
}
