import type { Readable } from 'node:stream';
import type { AddedReleaseFile } from '../catalogue/format';
import type { AllOperators } from '../operators/operator';
import { chunksOf, type Pieces } from '../output/pieces';
import type { Screen } from '../output/terminal/screen';

/** Results go to `out`; progress and errors to `err`. */
export interface Streams {
  stdin: Readable;
  out: (text: string) => void;
  /** Resolves once the reader has taken all that `out` was given, or has left. */
  drained?: () => Promise<unknown>;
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

/** No faster than it is read, or all of it would wait in memory. */
export async function print(pieces: Pieces, { out, drained }: Streams): Promise<void> {
  for (const chunk of chunksOf(pieces)) {
    if (!chunk) continue;
    out(chunk);
    await drained?.();
  }
}
