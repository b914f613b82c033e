import { isDeepStrictEqual } from 'node:util';
import type { Inventory } from '../../../model/inventory';
import type { Readers } from '../../operator';
import type { Watcher, ScanProgress } from '../../watcher';
import { scanInventory, unreachableError, type ClusterRequest } from '..';
import { createCapacity } from '../capacity';
import { createClient } from '../client';
import type { Connection } from '../connection';
import type { ApiGroup } from '../discovery';
import type { Scan } from '../objects';
import { createCache } from './cache';
import { asFailure, isOutage } from './failures';
import { createHeartbeat } from './heartbeat';
import { createScanner } from './scanner';
import { TIMING, type Timing } from './timing';
import { createView } from './view';

export interface WatchOptions {
  /** A cluster that cannot be reached at first is then a gap, and not a UserError. */
  keepsTrying?: boolean;
  timing?: Partial<Timing>;
}

export interface ClusterWatcher extends Watcher {
  /** Its only one. Each resource in it is the same object until it changes. */
  inventory: () => Inventory | null;
}

/** Resolves after first contact, unless it `keepsTrying`. `onChange` is not called before that, nor after `stop`. */
export async function watchCluster(
  connection: Connection,
  request: ClusterRequest,
  operators: Readers,
  onChange: () => void,
  options: WatchOptions = {},
): Promise<ClusterWatcher> {
  const timing = { ...TIMING, ...options.timing };
  const http = createClient(connection);
  const view = createView(connection, request);
  let groups: ApiGroup[] | null = null;
  let progress: ScanProgress = { kindsRead: 0, kinds: null, resources: 0 };
  let isStopped = false;

  const cache = createCache(http, {
    timing,
    onRows: () => scanner.markChanged(),
    onOutage: () => void heartbeat.check(),
  });
  const onProgress = (made: ScanProgress): void => void (progress = made);
  const lastRead: Scan['lastRead'] = new Map();
  const { capacity = createCapacity() } = request;
  const scanner = createScanner(
    cache,
    (client) =>
      groups &&
      scanInventory(
        { client, operators, source: connection.name, capacity, onProgress, lastRead },
        groups,
        connection,
        request,
      ),
    timing.heartbeatMs,
  );
  const heartbeat = createHeartbeat(http, timing, {
    probe: cache.probe,
    onAnswer(answered) {
      if (!isDeepStrictEqual(answered, groups)) scanner.markChanged();
      groups = answered;
      cache.resume();
    },
    onFailure(error) {
      if (isOutage(error)) cache.halt(error);
    },
  });

  function update(): boolean {
    return view.update({
      latest: scanner.latest(),
      lags: [heartbeat.lag() ?? [], cache.lags(), scanner.lag() ?? []].flat(),
      isCaughtUp: scanner.isCaughtUp(),
      isPolled: cache.isPolled(),
      progress,
    });
  }

  function publish(): void {
    try {
      if (!isStopped && update()) onChange();
    } catch (error) {
      process.emitWarning(`A change was not passed on: ${asFailure(error).message}.`);
    }
  }

  function stop(): void {
    isStopped = true;
    heartbeat.stop();
    cache.halt();
    http.close();
  }

  const contact = heartbeat.check();
  const failure = options.keepsTrying ? null : await contact;
  if (failure) {
    stop();
    throw unreachableError(connection, failure);
  }
  update();
  const ticker = setInterval(() => {
    // Before the scan begins, or one that needs no request would be taken for one that waits.
    publish();
    void scanner.scanIfDue()?.then(publish);
  }, timing.tickMs);

  return {
    inventory: view.inventory,
    inventories() {
      const inventory = view.inventory();
      return inventory && [inventory];
    },
    freshness: view.freshness,
    async refresh() {
      if (!(await heartbeat.check())) await cache.reload();
      await scanner.scan();
      publish();
    },
    stop() {
      clearInterval(ticker);
      stop();
    },
  };
}
