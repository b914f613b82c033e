import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { progressReporter } from './progress';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function printedFor(total: number, isTerminal: boolean) {
  const printed: string[] = [];
  const report = progressReporter({ err: (text) => printed.push(text), isTerminal });
  for (let done = 1; done <= total; done += 1) {
    vi.advanceTimersByTime(100);
    report({ done, total });
  }
  return printed;
}

it.each([true, false])('says nothing of builds that are soon over', (isTerminal) => {
  expect(printedFor(5, isTerminal)).toEqual([]);
});

it('writes two lines to a log in a minute', () => {
  expect(printedFor(600, false)).toEqual([
    'Rendering: 51 of 600 builds so far…\n',
    'Rendering: 351 of 600 builds so far…\n',
  ]);
});

it('keeps to one line of a terminal, and leaves it empty', () => {
  expect(printedFor(8, true)).toEqual([
    '\r\x1b[KRendering: 6 of 8 builds so far…',
    '\r\x1b[KRendering: 7 of 8 builds so far…',
    '\r\x1b[K',
  ]);
});
