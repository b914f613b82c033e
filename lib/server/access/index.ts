import { LRUCache } from 'lru-cache';
import type { Gate, Viewer } from '../auth/gate';
import type { Log } from '../log';
import type { Store, StoreView } from '../store';
import { createCommons } from './commons';
import { createViewerStore } from './viewer-store';

const VIEWERS_KEPT = 1000;
// Longer than a stream lives, or a quiet page would lose its viewer's plans just before it connects again.
const VIEWER_IDLE_MS = 15 * 60_000;

export interface Admission {
  /** Null where nobody signs in. */
  viewer: Viewer | null;
  store: StoreView;
}

/** The API's only way to the data. Null for a request without identity. */
export type Admit = (request: Request) => Promise<Admission | null>;

export function admitEveryone(store: Store): Admit {
  return () => Promise.resolve({ viewer: null, store });
}

export function admitThrough(
  gate: Pick<Gate, 'identify'>,
  store: Store,
  auditorGroups: string[],
  log: Log = () => {},
): Admit {
  const commons = createCommons(store);
  const known = new LRUCache<string, () => Promise<StoreView>>({
    max: VIEWERS_KEPT,
    ttl: VIEWER_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  return async (request) => {
    const viewer = await gate.identify(request);
    if (!viewer) return null;
    if (viewer.groups.some((group) => auditorGroups.includes(group))) return { viewer, store };
    const key = JSON.stringify([viewer.name, viewer.groups, viewer.oid]);
    const open = known.get(key) ?? createViewerStore(store, commons, viewer, log);
    known.set(key, open);
    return { viewer, store: await open() };
  };
}
