import type { Inventory } from '../model/inventory';

export interface ScanProgress {
  kindsRead: number;
  /** Null until the kinds are known. */
  kinds: number | null;
  resources: number;
}

export type Freshness =
  | { state: 'scanning'; progress: ScanProgress }
  /** Watched. `isBehind`: files have changed, and are still being read. */
  | { state: 'live'; isBehind?: true }
  /** `polled`: read again from time to time. `fixed`: it cannot change. */
  | { state: 'polled' | 'fixed' }
  /** The source is away: the inventory is as it was at `since`, and has a gap that says so. */
  | { state: 'stale'; since: string };

/** A source that keeps itself up to date. */
export interface Watcher {
  /** Null until the first scan has ended. Each is the same object until it changes. A repository's come and go. */
  inventories: () => Inventory[] | null;
  freshness: () => Freshness;
  /** Reads everything again, and resolves when `inventories` has the outcome. */
  refresh: () => Promise<void>;
  stop: () => void;
}
