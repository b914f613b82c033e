import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../lib/model/util/collections';
import { resourceGroup } from '../test/support/fixtures';
import { median, takeTurns, type Comparison } from './measure';
import { startSeededCluster, type SeededCluster } from './support/seeded-cluster';
import { openViewer, OVERVIEW_PAGE, serveCluster, TREE_PAGE, type Watched } from './support/viewer';

const RELEASE = 'v2.7.0';
const EVENTS_PER_RUN = 10;
const VIEWERS = 50;
const MINUTES = 5;
const CPU_SECONDS = 'process_cpu_seconds_total';
const FULL_COLLECTIONS = 'nodejs_gc_duration_seconds_count{kind="major"}';

type Change = (cluster: SeededCluster, word: string) => Promise<unknown>;

// In the namespace that sorts first, so that it is on the first page.
const probe = (name = 'probe') => resourceGroup(name, { namespace: 'default' });

const changeStatus: Change = ({ admin }, reason) =>
  admin.setStatus(probe(), { conditions: [{ type: 'Ready', status: 'False', reason }] });
const create: Change = ({ admin }, name) => admin.create(probe(name));

/** The routes that a page asks. */
type PageOf = (served: Watched) => Promise<string[]> | string[];

const withPanel: PageOf = async ({ get }) => [
  ...TREE_PAGE,
  `resources/${(await get('rows?q=probe')).items[0].id}`,
];

// The overview names no resource, so a few rows are asked for too, by which the change is seen.
const overview: PageOf = () => [...OVERVIEW_PAGE, 'rows?limit=20'];

/** The mean of some changes, with pauses between them: from the write until the viewer has it, and the server's work. */
async function timeChanges(cluster: SeededCluster, served: Watched, change: Change, page: PageOf) {
  const viewer = await openViewer(served, await page(served));
  await viewer.untilShown('revision');
  const usage = () => Promise.all([CPU_SECONDS, FULL_COLLECTIONS].map(served.metric));
  const before = await usage();
  const delays = [];
  for (let event = 0; event < EVENTS_PER_RUN; event += 1) {
    // Of unlike lengths, so that the writes fall evenly among the server's ticks.
    await sleep(1500 + Math.random() * 250);
    const word = `w${randomUUID()}`;
    const start = performance.now();
    await Promise.all([viewer.untilShown(word), change(cluster, word)]);
    delays.push(Math.round(performance.now() - start));
  }
  const [seconds, collections] = (await usage()).map((value, index) => value - before[index]);
  const work = Math.round((seconds * 1000) / EVENTS_PER_RUN);
  console.error(
    `  ${cluster.size}: ${work} ms each, ${collections} full collections; delays ${delays.join(' ')}`,
  );
  viewer.close();
  assert.equal(viewer.errors, 0);
  return { delay: delays.reduce((sum, delay) => sum + delay) / EVENTS_PER_RUN, work };
}

export async function benchWatch(): Promise<Comparison[]> {
  const servers = [];
  for (const size of [50_000, 500]) {
    const cluster = await startSeededCluster(size, RELEASE);
    servers.push({ cluster, served: await serveCluster(cluster) });
    await create(cluster, 'probe');
  }
  const rows = [];
  for (const [event, change, page] of [
    ['a changed object', changeStatus, () => TREE_PAGE],
    ['a changed object, with its panel open,', changeStatus, withPanel],
    ['a changed object, with the overview open,', changeStatus, overview],
    ['a new object', create, () => TREE_PAGE],
  ] satisfies [string, Change, PageOf][]) {
    const runs = await takeTurns(
      servers.map((own) => () => timeChanges(own.cluster, own.served, change, page)),
    );
    for (const [side, title] of [
      ['delay', 'until it is shown'],
      ['work', 'processor time'],
    ] as const) {
      const [measured, against] = runs.map((own) => median(own.map((run) => run[side])));
      const work = `${event} among 50,000: ${title}`;
      rows.push({ work, baseline: 'the same at 500', goal: 2, unit: 'ms', measured, against });
    }
  }
  await Promise.all(servers.flatMap(({ cluster, served }) => [served.stop(), cluster.stop()]));
  return rows;
}

/** Lists and watches, less the renewal of a watch that has run its course, whose time is random. */
function requestsBy(user: string, cluster: SeededCluster) {
  const events = cluster.auditEvents(user);
  const watches = events
    .filter(({ verb }) => verb === 'watch')
    .map(({ requestURI, requestReceivedTimestamp }) => {
      const { pathname, searchParams } = new URL(requestURI, 'https://cluster.test');
      const start = Date.parse(requestReceivedTimestamp);
      const what = [pathname, searchParams.get('fieldSelector'), searchParams.get('labelSelector')].join();
      return { what, start, end: start + (Number(searchParams.get('timeoutSeconds')) - 3) * 1000 };
    });
  const begun = [...groupBy(watches, ({ what }) => what).values()].flatMap((alike) =>
    alike.filter(({ start }, index) => index === 0 || start < alike[index - 1].end),
  );
  return events.filter(({ verb }) => verb === 'list').length + begun.length;
}

/** Two servers on one cluster, one with a crowd and one with a single viewer, while an object changes every second. */
export async function benchViewers(): Promise<Comparison[]> {
  const cluster = await startSeededCluster(10_000, RELEASE);
  const users = ['reader', 'tenant'];
  for (const user of users)
    await cluster.admin.grant(user, [{ apiGroups: ['*'], resources: ['*'] }], undefined, [
      'get',
      'list',
      'watch',
    ]);
  const [crowded, lonely] = await Promise.all(users.map((user) => serveCluster(cluster, user)));
  const viewers = await Promise.all(
    [lonely, ...Array<Watched>(VIEWERS).fill(crowded)].map((served) => openViewer(served)),
  );

  await create(cluster, 'probe');
  const megabytes = [];
  for (let second = 0; second < MINUTES * 60; second += 1) {
    await Promise.all([changeStatus(cluster, `w${second}`), sleep(1000)]);
    if (second % 5 === 0) megabytes.push((await crowded.metric('process_resident_memory_bytes')) / 1e6);
  }
  await Promise.all([
    ...viewers.map(({ untilShown }) => untilShown('TheLast')),
    changeStatus(cluster, 'TheLast'),
  ]);
  for (const viewer of viewers) viewer.close();
  assert.deepEqual(
    viewers.filter(({ errors }) => errors > 0),
    [],
  );

  const [measured, against] = users.map((user) => requestsBy(user, cluster));
  await Promise.all([crowded.stop(), lonely.stop(), cluster.stop()]);
  const inMinute = (minute: number) => median(megabytes.slice((minute - 1) * 12, minute * 12));
  return [
    {
      work: `${VIEWERS} viewers: lists and watches`,
      baseline: '1 viewer',
      goal: 1,
      unit: 'requests',
      measured,
      against,
    },
    {
      work: `${VIEWERS} viewers: memory in the last minute`,
      baseline: 'in the second',
      goal: 1.1,
      unit: 'MB',
      measured: inMinute(MINUTES),
      against: inMinute(2),
    },
  ];
}
