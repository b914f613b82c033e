import { EventEmitter, once } from 'node:events';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { unreachableInventory } from '../model/create-inventory';
import type { Gap } from '../model/inventory';
import type { UpgradeOptions } from '../model/options';
import type { Waiver } from '../model/waiver';
import type { AllOperators } from '../operators/operator';
import { pollSource } from '../sources/poll';
import type { Source } from '../sources/source';
import { watchSetting, type SettingsFile } from '../sources/watch-setting';
import type { Watcher } from '../sources/watcher';
import { createRevisionMaker, type Revision, type SourceState } from './revision';

const MIN_PAUSE_MS = 200;
const MAX_PAUSE_MS = 5000;
/** Each revision makes every viewer ask again. However busy the cluster, that may take only this share of the time. */
const BUSY_SHARE = 1 / 3;
/** Of several sources, one that takes longer than this is a gap. */
const FLEET_PATIENCE_MS = 10_000;
const DAY_MS = 86_400_000;

/** All the inventories, or as much of them as one viewer may see. */
export interface StoreView {
  now: () => Revision;
  /** Waits for the first scan, of one source or of all; with `refresh`, for one more. */
  settled: (wish: { refresh: boolean; source?: string }) => Promise<Revision>;
  /** For what is kept of this revision: the function tells, later, whether the viewer may still see all of it. */
  noteClearance?: () => () => Promise<boolean>;
  /** Returns the function that ends the subscription. */
  subscribe: (listener: (current: Revision) => void) => () => void;
}

/** The sources, followed once for all viewers. */
export interface Store extends StoreView {
  sources: Source[];
  /** Those of the current revision. A repository has one for each environment. */
  statesOf: (source: Source) => SourceState[];
  stop: () => void;
}

function statesNow(source: Source, watcher: Watcher, gaps: Gap[]): SourceState[] {
  const inventories = watcher.inventories() ?? [unreachableInventory(source, 'It is still being read.')];
  return inventories.map((inventory) => ({
    inventory: gaps.length > 0 ? { ...inventory, gaps: [...gaps, ...inventory.gaps] } : inventory,
    freshness: watcher.freshness(),
  }));
}

export async function openStore(
  sources: Source[],
  options: UpgradeOptions,
  operators: AllOperators,
  waiversFile?: SettingsFile<Waiver[]>,
): Promise<Store> {
  const changes = new EventEmitter().setMaxListeners(0);
  const onChange = (): void => void changes.emit('change');
  const watched = await Promise.all(
    sources.map(async (source) => ({
      source,
      watcher: await (source.watch?.(onChange) ?? pollSource(source, onChange)),
    })),
  );

  let settings = { options, gaps: [] as Gap[] };
  const stopWaivers =
    waiversFile &&
    watchSetting(waiversFile, options.waivers ?? [], (waivers, gaps) => {
      settings = { options: { ...options, waivers }, gaps };
      onChange();
    });

  const makeRevision = createRevisionMaker(operators);
  const states = new Map<Source, SourceState[]>();
  const statesOf: Store['statesOf'] = (source) => states.get(source) ?? [];
  function capture(): Revision {
    for (const { source, watcher } of watched) states.set(source, statesNow(source, watcher, settings.gaps));
    return makeRevision(sources.flatMap(statesOf), settings.options);
  }

  let current = capture();
  let published = { at: 0, load: performance.eventLoopUtilization() };
  let pending: NodeJS.Timeout | undefined;

  function publish(): void {
    clearTimeout(pending);
    pending = undefined;
    published = { at: Date.now(), load: performance.eventLoopUtilization() };
    current = capture();
    changes.emit('revision', current);
  }
  // Whoever has saved a file is waiting, and the time went into reading it, not into viewers.
  const isOfFiles = sources.every(({ type }) => type === 'manifests');
  function publishWhenDue(): void {
    const { active } = performance.eventLoopUtilization(published.load);
    const pauseMs = Math.min(Math.max(MIN_PAUSE_MS, isOfFiles ? 0 : active / BUSY_SHARE), MAX_PAUSE_MS);
    const waitMs = published.at + pauseMs - Date.now();
    if (waitMs > 0) pending = setTimeout(publishWhenDue, waitMs);
    else publish();
  }
  changes.on('change', () => void (pending ??= setTimeout(publishWhenDue)));

  // Waivers expire at midnight, in UTC.
  let midnight: NodeJS.Timeout;
  (function awaitMidnight(): void {
    midnight = setTimeout(() => (onChange(), awaitMidnight()), DAY_MS - (Date.now() % DAY_MS)).unref();
  })();

  return {
    sources,
    statesOf,
    now: () => current,
    async settled({ refresh, source: name }) {
      const wanted = watched.filter(
        ({ source }) =>
          source.name === (name ?? source.name) ||
          statesOf(source).some(({ inventory }) => inventory.name === name),
      );
      const all = Promise.all(
        wanted.map(async ({ watcher }) => {
          while (!watcher.inventories()) await once(changes, 'change');
          if (refresh) await watcher.refresh();
        }),
      );
      await (wanted.length > 1 ? Promise.race([all, sleep(FLEET_PATIENCE_MS, null, { ref: false })]) : all);
      if (pending) publish();
      return current;
    },
    subscribe(listener) {
      changes.on('revision', listener);
      return () => void changes.off('revision', listener);
    },
    stop() {
      changes.removeAllListeners();
      clearTimeout(pending);
      clearTimeout(midnight);
      stopWaivers?.();
      for (const { watcher } of watched) watcher.stop();
    },
  };
}
