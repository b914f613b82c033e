import type { Readable } from 'node:stream';

/** Results go to `out`; progress and errors to `err`. */
export interface Io {
  stdin: Readable;
  out: (text: string) => void;
  err: (text: string) => void;
}
