import pLimit from 'p-limit';
import type { Inventory } from '../../../model/inventory';
import type { ApiClient } from '../list';
import type { ClusterCache } from './cache';
import { asFailure, type Lag } from './failures';
import { createIdentityKeeper } from './identity';

interface Scanner {
  /** The outcome of the last scan that is worth showing. */
  latest: () => Inventory | null;
  /** Set while a scan waits for a list, and after one that came to nothing. */
  lag: () => Lag | null;
  /** Whether `latest` has all that the cache holds. */
  isCaughtUp: () => boolean;
  markChanged: () => void;
  /** Begins a scan if something has changed and none is under way. */
  scanIfDue: () => Promise<void> | undefined;
  /** Scans once more after any scan under way. It never rejects. */
  scan: () => Promise<void>;
}

/** Runs the scan over the cache, one at a time. `read` gives null while there is nothing to scan. */
export function createScanner(
  cache: ClusterCache,
  read: (client: ApiClient) => Promise<Inventory> | null,
  retryMs: number,
): Scanner {
  const oneAtATime = pLimit(1);
  const keepIdentity = createIdentityKeeper();
  let latest: Inventory | null = null;
  let isLatestAnswered = false;
  let lag: Lag | null = null;
  let dueAt = Infinity;
  let queued = 0;

  async function attempt(mayRepeat: boolean): Promise<void> {
    dueAt = Infinity;
    const pass = cache.beginPass();
    const scanning = read(pass.client);
    if (!scanning) return;
    // Only a scan that waits for the server lasts long enough for this to be seen.
    lag ??= { since: Date.now(), staleAt: 0, cause: 'a list has not been answered yet' };
    const scanned = await scanning;
    // What it read before it waited may be old by now.
    if (mayRepeat && dueAt === 0) return attempt(false);
    // A list that did not get through must not make its objects vanish.
    if (!pass.isAnswered() && isLatestAnswered) return;
    latest = keepIdentity(latest, scanned);
    isLatestAnswered = pass.isAnswered();
    if (isLatestAnswered) lag = null;
    pass.dropTheRest();
  }

  async function scan(): Promise<void> {
    queued += 1;
    await oneAtATime(attempt, true).catch((error: unknown) => {
      lag = { since: lag?.since ?? Date.now(), staleAt: 0, cause: asFailure(error).message, isFailure: true };
      dueAt = Math.min(dueAt, Date.now() + retryMs);
    });
    queued -= 1;
  }

  return {
    scan,
    latest: () => latest,
    lag: () => lag,
    isCaughtUp: () => queued === 0 && dueAt === Infinity,
    markChanged: () => void (dueAt = 0),
    scanIfDue: () => (queued === 0 && dueAt <= Date.now() ? scan() : undefined),
  };
}
