import type { Readable } from 'node:stream';
import type { AddedReleaseFile } from '../catalogue/format';
import type { AllOperators } from '../operators/operator';
import type { Screen } from '../output/terminal/screen';

/** Results go to `out`; progress and errors to `err`. */
export interface Streams {
  stdin: Readable;
  out: (text: string) => void;
  err: (text: string) => void;
  /** Whether `err` leads to one. */
  isTerminal?: boolean;
  /** Only where `out` leads to a terminal. */
  screen?: Screen;
}

export interface Io extends Streams {
  /** Given the releases that the user has added to the main one's catalogue. */
  loadOperators: (added?: AddedReleaseFile[]) => AllOperators;
}
