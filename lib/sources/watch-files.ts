import { isDeepStrictEqual } from 'node:util';
import debounce from 'es-toolkit/compat/debounce';
import { MANIFESTS_SOURCE, type Inventory } from '../model/inventory';
import type { OnPath } from './files/paths';
import { pollSource } from './poll';
import { QUIET_MS, watchPaths } from './watch-paths';
import type { Freshness, Watcher } from './watcher';

const MAX_WAIT_MS = 2000;
/** Viewers are told of a reading that takes longer. */
const PATIENCE_MS = 1000;

/** What has not changed stays the same object, and so keeps its tree. */
function keepingSame(before: Inventory[], after: Inventory[]): Inventory[] {
  const known = new Map(before.map((own) => [own.name, own]));
  const kept = after.map((own) => {
    const earlier = known.get(own.name);
    return earlier && isDeepStrictEqual(earlier, { ...own, readAt: earlier.readAt }) ? earlier : own;
  });
  return kept.length === before.length && kept.every((own, index) => own === before[index]) ? before : kept;
}

/** Reads again when a path changes that the last reading looked at. It polls too: some file systems send no events. */
export async function watchFiles(
  read: (onPath: OnPath) => Promise<Inventory[]>,
  onChange: () => void,
): Promise<Watcher> {
  let last: Inventory[] = [];
  let lastGoodAt = '';
  let [isReading, isBehind, isSlow] = [false, false, false];
  let patience: NodeJS.Timeout | undefined;
  // A file may be saved during the first reading.
  let polled: Watcher | null = null;
  let told: [Inventory[] | null | undefined, Freshness] | undefined;

  const refreshSoon = debounce(() => void polled?.refresh(), QUIET_MS, { maxWait: MAX_WAIT_MS });
  const paths = watchPaths(() => {
    isBehind = true;
    patience ??= setTimeout(() => ((isSlow = true), tell()), PATIENCE_MS).unref();
    refreshSoon();
  });

  async function readWatching(): Promise<Inventory[]> {
    [isReading, isBehind] = [true, false];
    const startedAt = new Date().toISOString();
    const inventories = await paths.during(() => read(paths.add)).finally(() => (isReading = false));
    lastGoodAt = startedAt;
    // Where it only polls, the page shows the time of the reading.
    return (last = paths.isComplete() ? keepingSame(last, inventories) : inventories);
  }

  function freshness(): Freshness {
    if (polled?.freshness().state === 'stale') return { state: 'stale', since: lastGoodAt };
    if (!paths.isComplete()) return { state: 'polled' };
    return isSlow ? { state: 'live', isBehind: true } : { state: 'live' };
  }

  function tell(): void {
    const [before, inventories] = [told, polled?.inventories()];
    told = [inventories, freshness()];
    if (before && (before[0] !== inventories || !isDeepStrictEqual(before[1], told[1]))) onChange();
  }

  function afterReading(): void {
    if (isBehind) refreshSoon();
    else {
      clearTimeout(patience);
      [patience, isSlow] = [undefined, false];
    }
    tell();
  }

  function stop(): void {
    paths.stop();
    polled?.stop();
    refreshSoon.cancel();
    clearTimeout(patience);
    isBehind = false;
  }

  polled = await pollSource({ name: MANIFESTS_SOURCE, read: readWatching }, afterReading).catch(
    (error: unknown) => {
      stop();
      throw error;
    },
  );
  const { inventories, refresh } = polled;
  afterReading();
  return {
    inventories,
    freshness,
    async refresh() {
      // A reading that is under way may have passed the file already.
      if (isReading) await refresh();
      await refresh();
    },
    stop,
  };
}
