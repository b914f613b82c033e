import type { Readable } from 'node:stream';
import type { AddedReleaseFile } from '../catalogue/format';
import type { AllOperators } from '../operators/operator';

/** Results go to `out`; progress and errors to `err`. */
export interface Streams {
  stdin: Readable;
  out: (text: string) => void;
  err: (text: string) => void;
  /** Whether `err` leads to one. */
  isTerminal?: boolean;
}

export interface Io extends Streams {
  /** Given the releases that the user has added to the main one's catalogue. */
  loadOperators: (added?: AddedReleaseFile[]) => AllOperators;
}
