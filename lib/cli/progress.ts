import { count } from '../model/util/words';
import type { Progress } from '../sources/render/runner';

const PAUSE_MS = 3000;

/** Says nothing of builds that are soon over. */
export function progressReporter(say: (line: string) => void): (progress: Progress) => void {
  let saidAt = Date.now();
  return ({ done, total }) => {
    if (done === 1) saidAt = Date.now();
    if (Date.now() - saidAt < PAUSE_MS) return;
    saidAt = Date.now();
    say(`Rendering: ${done.toLocaleString('en')} of ${count(total, 'build')} so far…`);
  };
}
