import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../lib/model/util/collections';
import { TIMING } from '../lib/sources/cluster/live/timing';
import { manifest } from '../test/support/fixtures';
import { median, takeTurns, type Comparison } from './measure';
import { startSeededCluster, type SeededCluster } from './support/seeded-cluster';
import { openViewer, OVERVIEW_PAGE, serveCluster, TREE_PAGE, type Watched } from './support/viewer';

const RELEASE = 'v2.7.0';
const SIZE = Number(process.env.BENCH_SIZE ?? 100_000);
const EVENTS_PER_RUN = 10;
const PAUSE_MS = 750;
const VIEWERS = 50;
const MINUTES = 5;
const CPU_SECONDS = 'process_cpu_seconds_total';
const FULL_COLLECTIONS = 'nodejs_gc_duration_seconds_count{kind="major"}';

type Change = (cluster: SeededCluster, word: string) => Promise<unknown>;

// Among the hundred resources of the team that sorts first, and early among those, so that it is on the first page.
const probe = (name = 'probe') =>
  manifest(
    'network/v1api20180501/DnsZone',
    name,
    { location: 'global', owner: { name: 'rg-team0000' } },
    { namespace: 'team0000' },
  );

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

// Each new object sorts before the last.
let wordsLeft = 1e6;

/** The mean of some changes, with pauses between them: from the write until the viewer has it. */
async function timeChanges(cluster: SeededCluster, served: Watched, change: Change, page: PageOf) {
  const viewer = await openViewer(served, await page(served));
  await viewer.untilShown('revision');
  const usage = () => Promise.all([CPU_SECONDS, FULL_COLLECTIONS].map(served.metric));
  const before = await usage();
  const delays = [];
  for (let event = 0; event < EVENTS_PER_RUN; event += 1) {
    // Of unlike lengths, so that the writes fall evenly among the server's ticks.
    await sleep(PAUSE_MS + (event * TIMING.tickMs) / EVENTS_PER_RUN);
    const word = `a${(wordsLeft -= 1)}z`;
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
  return delays.reduce((sum, delay) => sum + delay) / EVENTS_PER_RUN;
}

export async function benchWatch(): Promise<Comparison[]> {
  const servers = [];
  for (const size of [SIZE, 500]) {
    const cluster = await startSeededCluster(size, RELEASE);
    servers.push({ cluster, served: await serveCluster(cluster) });
    await create(cluster, 'probe');
  }
  const rows = [];
  for (const [event, change, page, goal] of [
    ['a changed object', changeStatus, () => TREE_PAGE, 1.5],
    ['a changed object, with its panel open,', changeStatus, withPanel, 2],
    ['a changed object, with the overview open,', changeStatus, overview, 2],
    ['a changed object, with a search,', changeStatus, () => ['summary', 'rows?q=probe', 'facets'], 2],
    ['a new object', create, () => TREE_PAGE, 1.5],
  ] satisfies [string, Change, PageOf, number][]) {
    const runs = await takeTurns(
      servers.map((own) => () => timeChanges(own.cluster, own.served, change, page)),
    );
    const [measured, against] = runs.map(median);
    const work = `${event} among ${SIZE.toLocaleString('en')}, until it is shown`;
    rows.push({ work, baseline: 'the same at 500', goal, unit: 'ms', measured, against });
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
