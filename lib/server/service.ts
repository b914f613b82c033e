import type { UpgradeOptions } from '../model/options';
import type { Waiver } from '../model/waiver';
import type { AllOperators } from '../operators/operator';
import type { Source } from '../sources/source';
import type { SettingsFile } from '../sources/watch-setting';
import { startDashboard, type DashboardSettings } from './dashboard';
import type { Log } from './log';
import type { Revision } from './revision';
import { openStore, type Store } from './store';

interface Service {
  sources: Source[];
  options: UpgradeOptions;
  operators: AllOperators;
  /** Where the waivers are followed too. */
  waiversFile?: SettingsFile<Waiver[]>;
  settings: DashboardSettings;
  log: Log;
}

function logFreshness(store: Store, log: Log): void {
  const logged = new Map<string, string>();
  function onRevision({ states }: Revision): void {
    for (const name of logged.keys())
      if (!states.some(({ inventory }) => inventory.name === name)) logged.delete(name);
    for (const {
      inventory,
      freshness: { state },
    } of states) {
      if (logged.get(inventory.name) === state) continue;
      logged.set(inventory.name, state);
      const cause = inventory.gaps.find(
        ({ reason }) => state === 'stale' && reason === 'unreachable',
      )?.message;
      log('source', { source: inventory.name, state, resources: inventory.resources.length, cause });
    }
  }
  onRevision(store.now());
  store.subscribe(onRevision);
}

/** Once, and again if there was room in between. */
function logFullMemory(store: Store, log: Log): void {
  let wasFull = new Set<string>();
  function onRevision({ states }: Revision): void {
    const full = new Set<string>();
    for (const { name, gaps, resources } of states.map(({ inventory }) => inventory)) {
      const gap = gaps.find(({ reason }) => reason === 'memory-limit');
      if (!gap) continue;
      full.add(name);
      if (!wasFull.has(name))
        log('memory-limit', { source: name, resources: resources.length, cause: gap.message });
    }
    wasFull = full;
  }
  onRevision(store.now());
  store.subscribe(onRevision);
}

/** Follows the sources and serves them until the process is told to end. Resolves to the address. */
export async function runService({
  sources,
  options,
  operators,
  waiversFile,
  settings,
  log,
}: Service): Promise<string> {
  log('reading', { sources: sources.map(({ name }) => name).join(', ') });
  const store = await openStore(sources, options, operators, waiversFile);
  // Now, and not while the first viewer waits.
  store.now().furthest();
  const dashboard = await startDashboard(store, settings, log).catch((error: unknown) => {
    store.stop();
    throw error;
  });
  log('listening', { url: dashboard.url, metrics: dashboard.metricsUrl });
  logFreshness(store, log);
  logFullMemory(store, log);

  async function shutDown(signal: string): Promise<void> {
    log('stopping', { signal });
    await dashboard.close();
    store.stop();
    // A credential plugin that waits for its user would keep the process alive.
    process.exit(0);
  }
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void shutDown(signal));
  return dashboard.url;
}
