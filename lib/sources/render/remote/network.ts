import pLimit from 'p-limit';
import { downloadAnswer, DOWNLOAD_LIMITS, type Answer } from '../../../catalogue/store/download';
import { shownAddress } from '../../../model/address';
import { openCache, type Cache } from './cache';
import { FETCH_LIMITS } from './limits';
import type { RemoteAccess } from './remotes';

const FRESH_MS = 5 * 60_000;

/** What all fetches share. */
export interface Network {
  cache: Cache;
  seconds: number;
  /** Runs what uses the network, in its turn. `source` is the address that is announced. */
  call: <Result>(source: string, step: () => Promise<Result>) => Promise<Result>;
  get: (source: string, url: string, headers?: Record<string, string>) => Promise<Answer>;
  /** Runs a step once for all who ask with the same key. */
  shared: <Result>(key: unknown[], step: () => Promise<Result>) => Promise<Result>;
  /** Forgets what failed, and what may have moved since. */
  sweep: () => void;
}

export function openNetwork({ dataFolder, seconds = FETCH_LIMITS.seconds, onFetch }: RemoteAccess): Network {
  const limit = pLimit(FETCH_LIMITS.atOnce);
  const limits = { ...DOWNLOAD_LIMITS, totalSeconds: seconds };
  const results = new Map<string, { result: Promise<unknown>; until: number }>();
  const announced = new Set<string>();

  const call: Network['call'] = (source, step) =>
    limit(() => {
      const address = shownAddress(source);
      if (!announced.has(address)) onFetch?.(address);
      announced.add(address);
      return step();
    });

  function shared<Result>(parts: unknown[], step: () => Promise<Result>): Promise<Result> {
    const key = JSON.stringify(parts);
    const known = results.get(key);
    if (known) return known.result as Promise<Result>;
    const entry = { result: step(), until: Date.now() + FRESH_MS };
    entry.result.catch(() => (entry.until = 0));
    results.set(key, entry);
    return entry.result;
  }

  return {
    cache: openCache(dataFolder),
    seconds,
    call,
    get: (source, url, headers) =>
      call(source, () => downloadAnswer(url, FETCH_LIMITS.downloadMegabytes, limits, headers)),
    shared,
    sweep() {
      for (const [key, { until }] of results) if (until < Date.now()) results.delete(key);
    },
  };
}
