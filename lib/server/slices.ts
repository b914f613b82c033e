import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import { clamp } from 'es-toolkit/math';
import pLimit from 'p-limit';
import type { Work } from '../model/util/work';

/** Less than answering a probe takes. */
const MIN_SLICE_MS = 0.25;
const MAX_SLICE_MS = 500;
/** Of what all else took since the last slice. With a fixed slice, a download from a busy server would never end. */
const SHARE = 0.5;

const turns = pLimit(1);
let sliceEnd = 0;

function isSliceOver(): boolean {
  return performance.now() >= sliceEnd;
}

/** All who wait here share one slice in each round of the event loop, so that requests get in between. */
export function inNextSlice<Result>(step: () => Result): Promise<Result> {
  return turns(async () => {
    if (isSliceOver()) {
      const pausedAt = performance.now();
      await setImmediate();
      const now = performance.now();
      sliceEnd = now + clamp((now - pausedAt) * SHARE, MIN_SLICE_MS, MAX_SLICE_MS);
    }
    return step();
  });
}

export async function inSlices<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result> {
  function advance(): IteratorResult<void, Result> {
    let step = work.next();
    while (!step.done && !isSliceOver()) step = work.next();
    return step;
  }
  signal.throwIfAborted();
  // The first step is not put off, since the revision that it reads is current only now.
  let step = advance();
  while (!step.done) {
    signal.throwIfAborted();
    step = await inNextSlice(advance);
  }
  return step.value;
}
