import assert from 'node:assert/strict';
import path from 'node:path';
import { readBundleFile } from '../lib/catalogue/builder/read-bundles';
import { DEPLOYMENT_NAME } from '../lib/operators/aso/keys';
import { findTool } from '../test/support/binaries';
import type { Crd } from '../test/support/crds';
import { scratchFile, scratchFolder } from '../test/support/scratch';
import { BUNDLES } from '../test/support/upstream';
import { inTurns, memoryRow, timeRow, type Comparison } from './measure';
import { padWithDescriptions } from './support/descriptions';
import { OLD_RELEASE } from './support/objects';
import { timeBaseline, timeCheck, timeProcess } from './support/processes';
import { CRD_LIST, startSeededCluster, type SeededCluster } from './support/seeded-cluster';

const NEWEST = 'v2.20.0';
const NEWEST_BUNDLE = path.join(BUNDLES, `azureserviceoperator_customresourcedefinitions_${NEWEST}.yaml.gz`);
const NEWEST_CRD_BYTES = 33e6;
const LEAST_OBJECT_BYTES = 2_700;

/** What `check` lists besides the objects. */
const OTHER_LISTS = [
  CRD_LIST,
  '/api/v1/namespaces',
  `/apis/apps/v1/deployments?fieldSelector=metadata.name%3D${DEPLOYMENT_NAME}`,
  '/apis/apps/v1/deployments?labelSelector=app.kubernetes.io%2Fname%3Dazure-service-operator',
];

const check = ({ kubeconfig, size }: SeededCluster) => timeCheck(['--kubeconfig', kubeconfig()], size);

function floor({ cluster: { server }, authority, objectLists, size }: SeededCluster) {
  const request = { server, ca: authority, token: 'admin-token', paths: [...OTHER_LISTS, ...objectLists] };
  return timeBaseline('fetch-lists.js', [scratchFile(JSON.stringify(request))], size * LEAST_OBJECT_BYTES);
}

/** At the storage versions, like `check`, so that the server converts nothing. */
async function kubectl({ kubeconfig, objectLists, size }: SeededCluster, cacheFolder: string) {
  const kinds = objectLists.map((list) => list.replace(/^\/apis\/(.+)\/(.+)\/(.+)$/, '$3.$2.$1'));
  const access = ['--kubeconfig', kubeconfig(), '--cache-dir', cacheFolder];
  const args = [...access, 'get', kinds.join(), '-A', '-o', 'json'];
  const { milliseconds, output } = await timeProcess(findTool('kubectl')!, args);
  assert.equal(JSON.parse(output).items.length, size);
  return { milliseconds };
}

async function againstFloorAndKubectl(cluster: SeededCluster, work: string) {
  const cacheFolder = scratchFolder();
  const [ours, lists, theirs] = await inTurns(
    () => check(cluster),
    () => floor(cluster),
    () => kubectl(cluster, cacheFolder),
  );
  await cluster.stop();
  return [
    timeRow(work, ours, 'the same lists, discarded', lists, 1.25),
    timeRow(work, ours, 'kubectl get -A -o json', theirs, 1 / 4),
    memoryRow(`${work}: peak memory`, ours.peakMegabytes!, 300),
  ];
}

export async function benchCluster(): Promise<Comparison[]> {
  return againstFloorAndKubectl(await startSeededCluster(10_000, OLD_RELEASE), 'check, 10,000 objects');
}

/** The API server needs about 7 GB for this. */
export async function benchAllCrds(bundle = NEWEST_BUNDLE): Promise<Comparison[]> {
  const crds = (readBundleFile(bundle) as Crd[])
    .filter(Boolean)
    // No operator runs here to serve the webhook.
    .map((crd) => ({ ...crd, spec: { ...crd.spec, conversion: { strategy: 'None' } } }));
  padWithDescriptions(crds, NEWEST_CRD_BYTES);
  const cluster = await startSeededCluster(10_000, NEWEST, crds);
  return againstFloorAndKubectl(cluster, `check, 10,000 objects, ${crds.length} CRDs`);
}
