/** The time that all attempts at one request have together, however slowly the bytes arrive. */
export interface Deadline {
  limitMs: number;
  /** Is aborted when the time is up, or when the caller gives up. */
  signal: AbortSignal;
  /** Both reject as soon as `signal` is aborted, whatever the work does. Only `running` uses time up. */
  running: <Result>(work: () => Promise<Result>) => Promise<Result>;
  paused: <Result>(work: Promise<Result>) => Promise<Result>;
}

export function createDeadline(limitMs: number, caller: AbortSignal | undefined): Deadline {
  const expiry = new AbortController();
  const signal = caller ? AbortSignal.any([caller, expiry.signal]) : expiry.signal;
  let leftMs = limitMs;

  function paused<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal.reason as Error);
      if (signal.aborted) giveUp();
      else signal.addEventListener('abort', giveUp);
      void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  async function running<Result>(work: () => Promise<Result>): Promise<Result> {
    const startedAt = performance.now();
    const timer = setTimeout(
      () => expiry.abort(Object.assign(new Error('Timed out'), { code: 'ETIMEDOUT' })),
      Math.max(leftMs, 0),
    );
    try {
      return await paused(work());
    } finally {
      clearTimeout(timer);
      leftMs -= performance.now() - startedAt;
    }
  }

  return { limitMs, signal, running, paused };
}
