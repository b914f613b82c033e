import type { Catalogue } from '../catalogue/catalogue';
import type { Choice } from '../model/options';
import type { Source } from '../sources';
import { startDashboard, type DashboardSettings } from './dashboard';
import { openEstate, type Estate } from './store';
import type { Log } from './log';
import type { Moment } from './revision';

interface Service {
  sources: Source[];
  choice: Choice;
  catalogue: Catalogue;
  settings: DashboardSettings;
  log: Log;
}

function logFreshness(estate: Estate, log: Log): void {
  const logged = new Map<string, string>();
  function onMoment({ readings }: Moment): void {
    for (const {
      inventory,
      freshness: { state },
    } of readings) {
      if (logged.get(inventory.name) === state) continue;
      logged.set(inventory.name, state);
      const cause = inventory.gaps.find(
        ({ reason }) => state === 'stale' && reason === 'unreachable',
      )?.message;
      log('source', { source: inventory.name, state, resources: inventory.resources.length, cause });
    }
  }
  onMoment(estate.now());
  estate.subscribe(onMoment);
}

/** Follows the sources and serves them until the process is told to end. Resolves to the address. */
export async function runService({ sources, choice, catalogue, settings, log }: Service): Promise<string> {
  log('reading', { sources: sources.map(({ name }) => name).join(', ') });
  const estate = await openEstate(sources, choice, catalogue);
  // Now, and not while the first viewer waits.
  estate.now().furthest();
  const dashboard = await startDashboard(estate, settings, log).catch((error: unknown) => {
    estate.stop();
    throw error;
  });
  log('listening', { url: dashboard.url, metrics: dashboard.metricsUrl });
  logFreshness(estate, log);

  async function shutDown(signal: string): Promise<void> {
    log('stopping', { signal });
    await dashboard.close();
    estate.stop();
    // A credential plugin that waits for its user would keep the process alive.
    process.exit(0);
  }
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void shutDown(signal));
  return dashboard.url;
}
