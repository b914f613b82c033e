/** The time that all attempts at one request have together, however slowly the bytes arrive. */
export interface Deadline {
  limitMs: number;
  /** Is aborted when the time is up, or when the caller gives up. */
  signal: AbortSignal;
  /** Both reject as soon as `signal` is aborted, whatever the work does. Only `running` uses time up. */
  running: <Result>(work: () => Promise<Result>) => Promise<Result>;
  paused: <Result>(work: Promise<Result>) => Promise<Result>;
}

let workedMs = 0;

/** For working on an answer. In a fleet hundreds take turns at that, and no API server is to blame for the wait. */
export function offTheClock(work: () => void): void {
  const startedAt = performance.now();
  work();
  workedMs += performance.now() - startedAt;
}

const clock = (): number => performance.now() - workedMs;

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
    const endsAt = clock() + leftMs;
    let timer = setTimeout(expireIfDue, Math.max(leftMs, 0));
    function expireIfDue(): void {
      if (clock() < endsAt) timer = setTimeout(expireIfDue, endsAt - clock());
      else expiry.abort(Object.assign(new Error('Timed out'), { code: 'ETIMEDOUT' }));
    }
    try {
      return await paused(work());
    } finally {
      clearTimeout(timer);
      leftMs = endsAt - clock();
    }
  }

  return { limitMs, signal, running, paused };
}
