import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Work } from '../model/util/work';

/** Less than answering a probe takes. */
const SLICE_MS = 0.25;

const turns = pLimit(1);

/** However many wait here, only one goes on in each round of the event loop, so that requests get in between. */
export function nextTurn(): Promise<void> {
  return turns(() => setImmediate());
}

export async function inSlices<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
    await nextTurn();
  }
}
