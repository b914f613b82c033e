import { LRUCache } from 'lru-cache';
import type { Gate, Viewer } from '../auth/gate';
import type { Estate, EstateView } from '../store';
import { createViewerEstate } from './viewer-store';

const VIEWERS_KEPT = 200;
// Longer than a stream lives, or a quiet page would lose its viewer's plans just before it connects again.
const VIEWER_IDLE_MS = 15 * 60_000;

export interface Admission {
  /** Null where nobody signs in. */
  viewer: Viewer | null;
  estate: EstateView;
}

/** The API's only way to the data. Null for a request without identity. */
export type Admit = (request: Request) => Promise<Admission | null>;

export function admitEveryone(estate: Estate): Admit {
  return () => Promise.resolve({ viewer: null, estate });
}

export function admitThrough(gate: Pick<Gate, 'identify'>, estate: Estate, auditorGroups: string[]): Admit {
  const known = new LRUCache<string, () => Promise<EstateView>>({
    max: VIEWERS_KEPT,
    ttl: VIEWER_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  return async (request) => {
    const viewer = await gate.identify(request);
    if (!viewer) return null;
    if (viewer.groups.some((group) => auditorGroups.includes(group))) return { viewer, estate };
    const key = JSON.stringify([viewer.name, viewer.groups]);
    const open = known.get(key) ?? createViewerEstate(estate, viewer);
    known.set(key, open);
    return { viewer, estate: await open() };
  };
}
