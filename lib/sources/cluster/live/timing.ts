import { setTimeout as sleep } from 'node:timers/promises';

export const TIMING = {
  /** Changes within one tick share a scan. */
  tickMs: 250,
  heartbeatMs: 15_000,
  pollMs: 60_000,
  /** How long a collection may be behind before the inventory says so. */
  graceMs: 5_000,
  /** For how long a server that is back may refuse a request only because it has not loaded its roles and CRDs. */
  warmUpMs: 30_000,
  firstBackoffMs: 500,
  /** A watch that ends sooner than this counts as a failure. */
  steadyMs: 1_000,
  /** The server ends a watch after this, or up to half as long again: under the 4 idle minutes that Azure allows. */
  watchSeconds: 120,
  /** A quiet kind may get no bookmarks, so only a watch that outlasts its own end is known to be dead. */
  silenceMs: 195_000,
  /** Ends early, and without an error, when the signal is aborted. */
  wait: (ms: number, signal: AbortSignal): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {}),
};

export type Timing = typeof TIMING;

const MAX_RETRY_AFTER_MS = 300_000;

/** Jittered, so that hundreds of watches that were cut together do not come back together. */
export function backoffMs(failures: number, firstMs: number, limitMs: number, retryAfterMs = 0): number {
  const ceiling = Math.min(firstMs * 2 ** failures, limitMs);
  return Math.min(retryAfterMs, MAX_RETRY_AFTER_MS) + (ceiling * (1 + Math.random())) / 2;
}
