import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { groupBy } from '../lib/model/util/collections';
import { eventually } from '../test/support/loopback';
import { scratchFolder } from '../test/support/scratch';
import { startServe } from '../test/support/serve';
import { inTurns, memoryRow, timeRow, type Comparison } from './measure';
import { manifestsOf, yamlOf } from './support/manifest-files';
import { OLD_RELEASE } from './support/objects';
import { timeCheck } from './support/processes';
import { startSeededCluster, type SeededCluster } from './support/seeded-cluster';
import { OVERVIEW_PAGE, TREE_PAGE } from './support/viewer';

const SIZE = 100_000;
const LIMIT_MEGABYTES = 512;
const READING_LIMIT_MS = 600_000;

/** The kernel's own record, so that no short peak is missed. */
function peakMegabytesOf(pid: number) {
  const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))!;
  return (Number(kilobytes) * 1024) / 1e6;
}

/** Through reading everything, the tree, the overview, a resource's panel and the download of a report. */
async function peakOfServe(args: string[]) {
  const { url, pid, get, request, stop } = await startServe([...args, '--target', '2.20']);
  async function read(answer: Promise<Response>) {
    const response = await answer;
    assert.ok(response.ok, response.url);
    await response.arrayBuffer();
  }
  try {
    await eventually(async () => {
      const { counts } = await get('summary');
      assert.deepEqual([counts.resources, counts.gaps], [SIZE, 0]);
    }, READING_LIMIT_MS);
    await read(fetch(url));
    const [first] = (await get('rows')).items;
    for (const route of [...TREE_PAGE, ...OVERVIEW_PAGE, `resources/${first.id}`, 'report'])
      await read(request(route));
    return peakMegabytesOf(pid);
  } finally {
    await stop();
  }
}

export async function benchScale(): Promise<Comparison[]> {
  const small = await startSeededCluster(SIZE / 10, OLD_RELEASE);
  const large = await startSeededCluster(SIZE, OLD_RELEASE);
  const check = ({ kubeconfig, size }: SeededCluster) => timeCheck(['--kubeconfig', kubeconfig()], size);
  const [atLarge, atSmall] = await inTurns(
    () => check(large),
    () => check(small),
  );
  await small.stop();
  const ofServe = await peakOfServe(['--kubeconfig', large.kubeconfig()]);
  await large.stop();
  return [
    timeRow('check, 100,000 objects', atLarge, 'the same at 10,000', atSmall, 11),
    memoryRow('check, 100,000 objects: peak memory', atLarge.peakMegabytes!, LIMIT_MEGABYTES),
    memoryRow('serve, 100,000 objects: peak memory', ofServe, LIMIT_MEGABYTES),
  ];
}

export async function benchManifestsAtScale(): Promise<Comparison[]> {
  const manifests = manifestsOf(SIZE);
  const layouts = {
    'one stream': new Map([['rendered', manifests]]),
    'a file for each namespace': groupBy(manifests, ({ metadata }) => metadata.namespace),
  };
  const rows = [];
  for (const [layout, files] of Object.entries(layouts)) {
    const texts = [...files].map(([name, own]) => [`${name}.yaml`, yamlOf(own)]);
    const folder = scratchFolder(Object.fromEntries(texts));
    const work = `100,000 manifests, ${layout}: peak memory`;
    rows.push(
      memoryRow(`check, ${work}`, (await timeCheck([folder], SIZE)).peakMegabytes!, LIMIT_MEGABYTES),
      memoryRow(`serve, ${work}`, await peakOfServe([folder]), LIMIT_MEGABYTES),
    );
  }
  return rows;
}
