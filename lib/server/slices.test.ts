import { expect, it, vi } from 'vitest';
import type { Work } from '../model/util/work';
import { inSlices } from './slices';

const STEP_MS = 0.125;

/** It moves only by what is done here. */
const clock = vi.hoisted(() => ({ ms: 0 }));
vi.mock('node:perf_hooks', () => ({ performance: { now: () => clock.ms } }));

it.each([
  ['is idle, the least', 0, 0.25],
  ['is busy, half of what all else takes', 100, 50],
  ['has stalled, half a second', 5000, 500],
])('gives long work, on a server that %s', async (_, othersMs, sliceMs) => {
  const slices = [0];
  let others = setImmediate(function serve() {
    clock.ms += othersMs;
    slices.push(0);
    others = setImmediate(serve);
  });
  function* work(): Work<void> {
    for (; slices.length <= 4; yield) {
      clock.ms += STEP_MS;
      slices[slices.length - 1] += STEP_MS;
    }
  }
  await inSlices(work(), new AbortController().signal);
  clearImmediate(others);
  expect(slices.slice(1, 4)).toEqual([sliceMs, sliceMs, sliceMs]);
});
