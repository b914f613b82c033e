import { count, printable } from '../model/util/words';
import type { Progress } from '../sources/render/runner';
import type { Streams } from './io';

const PAUSES_MS = { terminal: { first: 500, next: 100 }, log: { first: 5000, next: 30_000 } };
const ERASE_LINE = '\r\x1b[K';

/** On a terminal it takes the place of the line that counts the builds. */
export function fetchReporter({
  err,
  isTerminal,
}: Pick<Streams, 'err' | 'isTerminal'>): (address: string) => void {
  return (address) => err(`${isTerminal ? ERASE_LINE : ''}Fetching ${printable(address)}…\n`);
}

/** Says nothing of builds that are soon over. A terminal gets one line that changes and goes; a log gets few. */
export function progressReporter({
  err,
  isTerminal,
}: Pick<Streams, 'err' | 'isTerminal'>): (progress: Progress) => void {
  const { first, next } = PAUSES_MS[isTerminal ? 'terminal' : 'log'];
  let dueAt = Infinity;
  let isShown = false;
  return ({ done, total }) => {
    if (done === 1) dueAt = Date.now() + first;
    if (done === total) {
      // These may be the last.
      if (isShown) err(ERASE_LINE);
      isShown = false;
    } else if (Date.now() >= dueAt) {
      dueAt = Date.now() + next;
      const line = `Rendering: ${done.toLocaleString('en')} of ${count(total, 'build')} so far…`;
      err(isTerminal ? ERASE_LINE + line : `${line}\n`);
      isShown = Boolean(isTerminal);
    }
  };
}
