import assert from 'node:assert/strict';
import pLimit from 'p-limit';
import { uniqueBy } from '../../lib/model/util/collections';
import { startControlPlane } from '../../test/support/control-plane';
import { rebuiltCrd, type Crd } from '../../test/support/crds';
import { operatorDeployment } from '../../test/support/fixtures';
import { base64, eventually } from '../../test/support/loopback';
import { buildObjects, type ClusterObject } from './objects';
import { KINDS } from './team';

export const CRD_LIST = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

const FIRST_LIST_LIMIT_MS = 300_000;
// The API server's cache takes about 200 kB for each object.
const MAX_CACHED_OBJECTS = 10_000;
const OPERATOR_NAMESPACE = 'azureserviceoperator-system';
// etcd's own limit.
const WRITES_PER_TRANSACTION = 128;

/** Through the API server, 50,000 objects and their status would take many minutes. */
async function writeToEtcd(etcdUrl: string, objects: ClusterObject[]) {
  for (let start = 0; start < objects.length; start += WRITES_PER_TRANSACTION) {
    const success = objects.slice(start, start + WRITES_PER_TRANSACTION).map(({ kind, stored }) => {
      const key = `/registry/${kind.group}/${kind.plural}/${stored.metadata.namespace}/${stored.metadata.name}`;
      return { requestPut: { key: base64(key), value: base64(JSON.stringify(stored)) } };
    });
    const answer = await fetch(`${etcdUrl}/v3/kv/txn`, { method: 'POST', body: JSON.stringify({ success }) });
    assert.ok(answer.ok, await answer.text());
  }
}

function listPath({ spec: { group, names, versions } }: Crd) {
  return `/apis/${group}/${versions.find(({ storage }) => storage)!.name}/${names.plural}`;
}

export type SeededCluster = Awaited<ReturnType<typeof startSeededCluster>>;

/** A real control plane with `size` objects. Unless CRDs are given, it has those of the objects' kinds. */
export async function startSeededCluster(size: number, release: string, givenCrds?: Crd[]) {
  const objects = buildObjects(size, release);
  const kinds = uniqueBy(objects, ({ kind }) => kind).map(({ kind }) => kind);
  assert.deepEqual([objects.length, kinds.length], [size, KINDS]);
  const crds =
    givenCrds ?? kinds.map(({ group, kind }) => rebuiltCrd(`${group.split('.')[0]}/${kind}`, release));

  const plane = await startControlPlane({
    // Under the tests' memory limit, it would do little but collect garbage.
    goSettings: {},
    apiServerFlags: { 'watch-cache': String(size <= MAX_CACHED_OBJECTS) },
  });
  const { admin } = plane;
  await writeToEtcd(plane.etcdUrl, objects);
  const namespaces = new Set(objects.map(({ stored }) => stored.metadata.namespace!));
  await Promise.all([OPERATOR_NAMESPACE, ...namespaces].map(admin.createNamespace));
  await admin.create(
    operatorDeployment(OPERATOR_NAMESPACE, `mcr.microsoft.com/k8s/azureserviceoperator:${release}`),
  );
  for (const crd of crds) await admin.request('POST', CRD_LIST, crd);
  // The first list of a kind compiles its schemas, and waits for the server's cache to fill.
  const oneOf = (crd: Crd) => admin.request('GET', `${listPath(crd)}?resourceVersion=0&limit=1`);
  await pLimit(4).map(crds, (crd) => eventually(() => oneOf(crd), FIRST_LIST_LIMIT_MS));
  return { ...plane, size, objectLists: crds.map(listPath) };
}
