import { createRequestListener } from '@remix-run/node-fetch-server';
import { collectSooner } from '../model/heap';
import { admitEveryone, admitThrough } from './access';
import { createApi } from './api';
import { createStreams } from './api/streams';
import { openGate } from './auth';
import type { AuthSettings } from './auth/settings';
import { createDispatcher } from './dispatch';
import type { Address } from './host-guard';
import { listen, type Listening } from './listen';
import { describeFault, type Log } from './log';
import { inOwnProcess } from './manifest/process';
import { createManifestQueue } from './manifest/queue';
import { metricsOf } from './metrics';
import { openPages, type Pages } from './next-handler';
import type { Store } from './store';

export interface DashboardSettings extends Address {
  port: number;
  metricsPort?: number;
  maxStreams: number;
  /** `none` where that was chosen, and null where nothing was. */
  auth: AuthSettings | 'none' | null;
  /** In place of the built ones. */
  pages?: Pages;
  /** Node's arguments for the program that checks a pasted manifest, in place of the built one. */
  manifestProgram?: string[];
}

interface Dashboard {
  url: string;
  metricsUrl: string | null;
  close: () => Promise<void>;
}

export async function startDashboard(
  store: Store,
  settings: DashboardSettings,
  log: Log,
): Promise<Dashboard> {
  const { host, port, metricsPort, auth } = settings;
  const signIn = auth === 'none' ? null : auth;
  const streams = createStreams(settings.maxStreams);
  const gate = signIn && openGate(signIn, log, streams.endSession);
  const admit = gate ? admitThrough(gate, store, signIn.auditorGroups, log) : admitEveryone(store);
  const manifests = createManifestQueue(inOwnProcess(settings.manifestProgram));
  const api = createApi({ admit, streams, manifests, log, auth: gate?.mode ?? (auth && 'none') });
  const pages = settings.pages ?? (await openPages());
  // Access reviews, and the trees that viewers take turns at, leave much garbage however small the cluster is.
  if (gate) collectSooner();
  const servers: Listening[] = [];

  async function close(): Promise<void> {
    streams.endAll();
    await Promise.all(servers.map((server) => server.close()));
    await pages.close();
  }

  // Of a fleet, one slow cluster must not keep the others from being shown.
  const isReady = (): boolean => store.now().states.some(({ freshness }) => freshness.state !== 'scanning');
  const metrics = createRequestListener(
    ({ url }) =>
      new URL(url).pathname === '/metrics'
        ? metricsOf(store.now(), streams.count())
        : new Response(null, { status: 404 }),
    { onError: (error) => log('fault', describeFault(error)) },
  );
  try {
    const dispatcher = createDispatcher({ address: settings, api, gate, pages: pages.handle, isReady, log });
    const main = await listen(dispatcher, host, port, '--port');
    servers.push(main);
    if (metricsPort !== undefined) servers.push(await listen(metrics, host, metricsPort, '--metrics-port'));
    return { url: main.url, metricsUrl: servers[1] ? `${servers[1].url}/metrics` : null, close };
  } catch (error) {
    await close();
    throw error;
  }
}
