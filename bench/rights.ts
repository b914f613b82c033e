import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Kind } from '../lib/catalogue/kind';
import { groupBy } from '../lib/model/util/collections';
import type { Summary } from '../lib/view/types';
import { resourceGroup } from '../test/support/fixtures';
import { eventually } from '../test/support/loopback';
import { scratchFile } from '../test/support/scratch';
import { startServe, type Served } from '../test/support/serve';
import type { Comparison } from './measure';
import { buildObjects } from './support/objects';
import { residentMegabytes } from './support/processes';
import { startSeededCluster, type SeededCluster } from './support/seeded-cluster';
import { TREE_PAGE } from './support/viewer';

const RELEASE = 'v2.7.0';
const SIZE = 10_000;
const VIEWERS = 200;
/** Longer than an access review holds. */
const STEADY_SECONDS = 45;
const LIMIT_MS = 600_000;
const SECRET = randomUUID();

/** What one viewer is granted: some kinds, in some namespaces or (undefined) in all. */
interface Role {
  user: string;
  kinds: Kind[];
  namespaces?: string[];
}

interface Placed {
  kind: string;
  namespace: string;
}

function sees({ kinds, namespaces }: Role, { kind, namespace }: Placed) {
  return (
    kinds.some((own) => `${own.kind}.${own.group}` === kind) && (namespaces?.includes(namespace) ?? true)
  );
}

/** Two of `items`, and another two for each number. */
function pairOf<Item>(items: Item[], number: number) {
  return [number, number + 1 + Math.floor(number / items.length)].map((at) => items[at % items.length]);
}

async function grant({ admin }: SeededCluster, { user, kinds, namespaces }: Role) {
  const rules = Array.from(
    groupBy(kinds, ({ group }) => group),
    ([group, own]) => ({
      apiGroups: [group],
      resources: namespaces ? ['*'] : own.map(({ plural }) => plural),
    }),
  );
  for (const namespace of namespaces ?? [undefined]) await admin.grant(user, rules, namespace);
}

/** Does what the tree page does, and like a browser opens another stream when the server ends one. */
function openViewer({ url }: Served, role: Role, signal: AbortSignal) {
  const headers = { 'X-Aso-Ready-Secret': SECRET, 'X-Forwarded-User': role.user };
  const viewer = { role, summary: undefined as (Summary & { revision: string }) | undefined, pages: 0 };
  async function ask(route: string) {
    const request = get(`${url}/api/v1/${route}`, { headers, signal, agent: false });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    assert.equal(response.statusCode, 200);
    return response;
  }
  async function follow() {
    for await (const events of await ask('events')) {
      if (viewer.summary && String(events).trim().endsWith(`"${viewer.summary.revision}"}`)) continue;
      const [summary] = await Promise.all(TREE_PAGE.map(async (route) => json(await ask(route))));
      Object.assign(viewer, { summary, pages: viewer.pages + 1 });
    }
    await follow();
  }
  return Object.assign(viewer, { ended: follow().catch((error) => assert.ok(signal.aborted, error)) });
}

async function serveSignedIn(cluster: SeededCluster) {
  const signIn = ['--auth', 'proxy', '--proxy-secret-file', scratchFile(SECRET)];
  const served = await startServe(['--kubeconfig', cluster.kubeconfig('admin'), ...signIn]);
  await eventually(async () => assert.ok((await fetch(`${served.url}/readyz`)).ok), LIMIT_MS);
  return served;
}

/** Two servers on one cluster, one with all the viewers and one with the first, while an object changes every second. */
async function compare(cluster: SeededCluster, objects: Placed[], title: string, roles: Role[]) {
  await pLimit(4).map(roles, (role) => grant(cluster, role));
  const servers = await Promise.all([serveSignedIn(cluster), serveSignedIn(cluster)]);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const viewers = [roles, [roles[0]]].flatMap((own, index) =>
    own.map((role) => openViewer(servers[index], role, closing.signal)),
  );
  const peaks = [0, 0];
  const { namespace } = objects[0];
  let probe: ReturnType<typeof resourceGroup> | undefined;

  async function changeUntil(isDone: () => boolean) {
    const start = performance.now();
    while (!isDone()) {
      assert.ok(performance.now() - start < LIMIT_MS, 'some viewer does not see what they may');
      const status = { conditions: [{ type: 'Ready', status: 'False', reason: `w${randomUUID()}` }] };
      await Promise.all([probe && cluster.admin.setStatus(probe, status), sleep(1000)]);
      for (const [index, { pid }] of servers.entries())
        peaks[index] = Math.max(peaks[index], residentMegabytes(pid));
    }
    return Math.round((performance.now() - start) / 1000);
  }
  async function addObject() {
    await cluster.admin.create((probe = resourceGroup(`probe-${randomUUID()}`, { namespace })));
    objects.push({ kind: 'ResourceGroup.resources.azure.com', namespace });
    const counts = viewers.map(({ role }) => objects.filter((object) => sees(role, object)).length);
    return changeUntil(() =>
      viewers.every(({ summary }, index) => summary?.counts.resources === counts[index]),
    );
  }

  const first = await addObject();
  const steadyUntil = Date.now() + STEADY_SECONDS * 1000;
  await changeUntil(() => Date.now() > steadyUntil);
  const last = await addObject();
  const pages = viewers.reduce((sum, viewer) => sum + viewer.pages, 0);
  console.error(
    `  ${title}: all had a first page after ${first} s, and a new object after ${last} s; ${pages} pages`,
  );

  closing.abort();
  await Promise.all([...viewers.map(({ ended }) => ended), ...servers.map((served) => served.stop())]);
  for (const served of servers) assert.doesNotMatch(served.log(), /fault|access-review-failed/);
  const [measured, against] = peaks;
  const work = `${VIEWERS} viewers, ${title}: highest memory`;
  return { work, baseline: '1 such viewer', goal: 1.3, unit: 'MB', measured, against };
}

export async function benchRights(): Promise<Comparison[]> {
  const cluster = await startSeededCluster(SIZE, RELEASE);
  const built = buildObjects(SIZE, RELEASE);
  const kinds = [...new Set(built.map(({ kind }) => kind))];
  const objects = built.map(({ kind, manifest }) => ({
    kind: `${kind.kind}.${kind.group}`,
    namespace: manifest.metadata.namespace!,
  }));
  const namespaces = [...new Set(objects.map(({ namespace }) => namespace))];
  const each = (roleOf: (number: number) => Role) =>
    Array.from({ length: VIEWERS }, (_, number) => roleOf(number));

  const rows = [
    await compare(
      cluster,
      objects,
      'each with two namespaces',
      each((number) => ({ user: `team-${number}`, kinds, namespaces: pairOf(namespaces, number) })),
    ),
    await compare(
      cluster,
      objects,
      'each with all kinds but two',
      each((number) => ({
        user: `wide-${number}`,
        // The first lacks the last kinds, and so sees the object that changes.
        kinds: kinds.filter((kind) => !pairOf(kinds.toReversed(), number).includes(kind)),
      })),
    ),
  ];
  await cluster.stop();
  return rows;
}
