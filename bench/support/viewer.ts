import assert from 'node:assert/strict';
import { EventEmitter, on, once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { eventually, freePort } from '../../test/support/loopback';
import { startServe, type Served } from '../../test/support/serve';
import type { SeededCluster } from './seeded-cluster';

export const TREE_PAGE = ['summary', 'rows', 'facets'];
export const OVERVIEW_PAGE = ['summary', 'overview', 'facets', 'teams', 'fleet'];

export type Watched = Awaited<ReturnType<typeof serveCluster>>;

/** `serve` on a cluster, once it has read all of it. */
export async function serveCluster(cluster: SeededCluster, user = 'admin') {
  const metricsPort = String(await freePort());
  const served = await startServe(['--kubeconfig', cluster.kubeconfig(user), '--metrics-port', metricsPort]);
  await eventually(async () => {
    const { counts } = await served.get('summary');
    assert.deepEqual([counts.resources, counts.gaps], [cluster.size, 0]);
  }, 300_000);
  async function metric(name: string) {
    const lines = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
    // A histogram has no line until it has counted something.
    const line = lines.split('\n').find((each) => each.startsWith(`${name} `));
    assert.ok(line ?? name.includes('_count{'), `no metric ${name}`);
    return Number(line?.slice(name.length) ?? 0);
  }
  return { ...served, metric };
}

/** Does what a page does: at each event it asks for its data again, one round at a time. */
export async function openViewer({ url, request }: Served, routes = TREE_PAGE) {
  const [stream] = (await once(get(`${url}/api/v1/events`), 'response')) as [IncomingMessage];
  const rounds = new EventEmitter();
  const viewer = { errors: 0 };
  async function ask(route: string) {
    const response = await request(route).catch(() => null);
    if (!response?.ok) viewer.errors += 1;
    return response?.text();
  }
  let isClosed = false;
  void (async () => {
    // Events that arrive during a round come as one chunk.
    for await (const events of stream) {
      rounds.emit('round', [events, ...(await Promise.all(routes.map(ask)))].join());
    }
  })()
    .catch(() => {})
    .then(() => (viewer.errors += Number(!isClosed)));

  return Object.assign(viewer, {
    async untilShown(text: string) {
      for await (const [answers] of on(rounds, 'round', { signal: AbortSignal.timeout(60_000) }))
        if (answers.includes(text)) return;
    },
    close() {
      isClosed = true;
      stream.destroy();
    },
  });
}
