import { isDeepStrictEqual } from 'node:util';
import { createInventory } from '../../../model/create-inventory';
import type { Inventory } from '../../../model/inventory';
import type { Freshness, ScanProgress } from '../../watcher';
import { unreachableError, type ClusterRequest } from '..';
import type { Connection } from '../connection';
import type { Lag } from './failures';

interface Facts {
  latest: Inventory | null;
  /** The most telling cause comes first. */
  lags: Lag[];
  isCaughtUp: boolean;
  isPolled: boolean;
  progress: ScanProgress;
}

interface View {
  inventory: () => Inventory | null;
  freshness: () => Freshness;
  /** Tells whether either has changed. */
  update: (facts: Facts) => boolean;
}

/** What the watcher shows: the latest scan, and while that is out of date, a gap that says so. */
export function createView(connection: Connection, { namespaces }: ClusterRequest): View {
  const { name } = connection;
  let inventory: Inventory | null = null;
  let freshness: Freshness = { state: 'scanning', progress: { kindsRead: 0, kinds: null, resources: 0 } };
  let shown: Inventory | null = null;
  let stale: Pick<Lag, 'since' | 'cause'> | null = null;

  function nextStale({ latest, lags, isCaughtUp }: Facts): typeof stale {
    const now = Date.now();
    const overdue = lags.filter(({ staleAt, isFailure }) => (latest ? staleAt <= now : isFailure));
    const [first] = overdue;
    // What came back is not shown until it has been scanned.
    if (!first) return latest && !isCaughtUp ? stale : null;
    // Both are held, or each of hundreds of collections that recovers would change the inventory.
    return {
      since: overdue.reduce((oldest, { since }) => Math.min(oldest, since), stale?.since ?? now),
      cause: first.isFailure ? first.cause : (stale?.cause ?? first.cause),
    };
  }

  function withStaleGap(latest: Inventory | null, readAt: string, cause: string): Inventory {
    const base = latest ?? createInventory({ name, type: 'cluster', namespaces });
    const message = latest
      ? `What is shown of the cluster ${name} may be out of date: ${cause}.`
      : unreachableError(connection, { message: cause }).message;
    return { ...base, readAt, gaps: [...base.gaps, { reason: 'unreachable', subject: name, message }] };
  }

  return {
    inventory: () => inventory,
    freshness: () => freshness,
    update(facts) {
      const { latest, isPolled, progress } = facts;
      const before = { inventory, freshness, stale };
      stale = nextStale(facts);
      const isNew = latest !== shown || !isDeepStrictEqual(stale, before.stale);
      shown = latest;

      let next: Freshness = latest
        ? { state: isPolled ? 'polled' : 'live' }
        : { state: 'scanning', progress };
      if (stale) {
        next = { state: 'stale', since: new Date(stale.since).toISOString() };
        if (isNew) inventory = withStaleGap(latest, next.since, stale.cause);
      } else if (isNew && latest) inventory = { ...latest, readAt: new Date().toISOString() };
      if (!isDeepStrictEqual(next, freshness)) freshness = next;
      return inventory !== before.inventory || freshness !== before.freshness;
    },
  };
}
