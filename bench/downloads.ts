import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { median, takeTurns, type Comparison } from './measure';
import { startSeededCluster } from './support/seeded-cluster';
import { serveCluster, type Watched } from './support/viewer';

const SIZE = Number(process.env.BENCH_SIZE ?? 10_000);
const DOWNLOADER = path.join(import.meta.dirname, 'support', 'download.js');
const PROBE_EVERY_MS = 50;
const IDLE_MS = 3000;
/** The chart's `timeoutSeconds`. */
const PROBE_LIMIT_MS = 10_000;

const DOWNLOADS: Record<string, string[]> = {
  'ten reports': Array<string>(10).fill('report?output=json'),
  'ten unlike exports': [
    ...['html', 'markdown', 'csv', 'sarif', 'junit'].map((format) => `report?output=${format}`),
    'report?output=table&severity=blocker',
    'inventory?output=csv',
    'plan?output=markdown',
    'plan?output=tickets',
    'timeline?limit=100',
  ],
};

async function timeRequests(url: string, routes: string[]) {
  const start = performance.now();
  await Promise.all(
    routes.map(async (route) => {
      const [response] = (await once(get(url + route), 'response')) as [IncomingMessage];
      assert.equal(response.statusCode, 200);
      await buffer(response);
    }),
  );
  return performance.now() - start;
}

/** Each probe leaves on time, whether the last was answered or not, so that a stall counts for as long as it lasts. */
async function probeDuring({ url, metric }: Watched, work: Promise<unknown>) {
  let isOver = false;
  const ended = work.finally(() => (isOver = true));
  const [probes, pages, memory]: Promise<number>[][] = [[], [], []];
  while (!isOver) {
    if (probes.length % 10 === 0) memory.push(metric('process_resident_memory_bytes'));
    probes.push(timeRequests(url, ['/healthz']));
    await sleep(PROBE_EVERY_MS / 2);
    pages.push(timeRequests(url, ['/api/v1/summary', '/api/v1/rows']));
    await sleep(PROBE_EVERY_MS / 2);
  }
  const [probe, page, bytes] = await Promise.all([probes, pages, memory].map((own) => Promise.all(own)));
  await ended;
  return {
    probe: median(probe),
    page: median(page),
    slowest: Math.max(...probe),
    megabytes: Math.max(...bytes) / 1e6,
  };
}

export async function benchDownloads(): Promise<Comparison[]> {
  const cluster = await startSeededCluster(SIZE, 'v2.7.0');
  const served = await serveCluster(cluster);
  function download(routes: string[], run: number) {
    // Each run asks for another target, so that nothing is kept from the last.
    const urls = routes.map((route) => `${served.url}/api/v1/${route}&target=2.${20 - (run % 8)}`);
    return probeDuring(served, promisify(execFile)(process.execPath, [DOWNLOADER, ...urls]));
  }
  const [idle, ...busy] = await takeTurns([
    () => probeDuring(served, sleep(IDLE_MS)),
    ...Object.values(DOWNLOADS).map((routes) => (run: number) => download(routes, run)),
  ]);
  await Promise.all([served.stop(), cluster.stop()]);

  return Object.keys(DOWNLOADS).flatMap((name, index): Comparison[] => {
    const runs = busy[index];
    const during = `while ${name} download, ${SIZE.toLocaleString('en')} resources`;
    const againstIdle = (work: string, key: 'probe' | 'page'): Comparison => {
      const [measured, against] = [runs, idle].map((own) => median(own.map((run) => run[key])) * 1000);
      return { work: `${work} ${during}`, baseline: 'idle', goal: 3, unit: 'µs', measured, against };
    };
    return [
      againstIdle('/healthz', 'probe'),
      againstIdle('a page', 'page'),
      {
        work: `the slowest /healthz ${during}`,
        baseline: "the probe's limit",
        goal: 1,
        unit: 'ms',
        measured: Math.max(...runs.map(({ slowest }) => slowest)),
        against: PROBE_LIMIT_MS,
        peakMegabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
      },
    ];
  });
}
