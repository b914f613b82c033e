import { expect, it, onTestFinished, vi } from 'vitest';
import { createDeadline, offTheClock } from './deadline';

it('does not count the time in which answers are worked on', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { running, signal } = createDeadline(1000, undefined);
  const ending = running(() => new Promise(() => {})).catch((error: unknown) => error);

  offTheClock(() => vi.advanceTimersByTime(900));
  vi.advanceTimersByTime(990);
  expect(signal.aborted).toBe(false);
  vi.advanceTimersByTime(20);
  expect(await ending).toMatchObject({ code: 'ETIMEDOUT' });
});
