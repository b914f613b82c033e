import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { RunCheck } from './process';

export const CHECKS_A_MINUTE = 20;
const MAX_WAITING = 4;
const VIEWERS_KEPT = 10_000;

/** Pasted manifests are checked one at a time. Without a sign-in there is no viewer, and all share one rate. */
export interface ManifestQueue {
  /** Counts a request, and says whether it is within the viewer's rate. */
  admits: (viewer?: string) => boolean;
  /** One viewer cannot fill the queue. */
  hasRoom: (viewer?: string) => boolean;
  run: (viewer: string | undefined, ...job: Parameters<RunCheck>) => ReturnType<RunCheck>;
}

export function createManifestQueue(runCheck: RunCheck): ManifestQueue {
  const inTurn = pLimit(1);
  const busy = new Set<string | undefined>();
  const used = new LRUCache<string, number>({ max: VIEWERS_KEPT, ttl: 60_000, noUpdateTTL: true });
  return {
    admits(viewer = '') {
      const times = (used.get(viewer) ?? 0) + 1;
      used.set(viewer, times);
      return times <= CHECKS_A_MINUTE;
    },
    hasRoom: (viewer) => inTurn.pendingCount < MAX_WAITING && !(viewer && busy.has(viewer)),
    run(viewer, job, signal) {
      busy.add(viewer);
      return inTurn(() => (signal.aborted ? null : runCheck(job, signal))).finally(() => busy.delete(viewer));
    },
  };
}
