import { expect, it } from 'vitest';
import { rebuiltCrd } from '../../../test/support/crds';
import { operators } from '../../../test/support/fixtures';
import { kubeconfigFile } from '../../../test/support/kubeconfig';
import { GROUP_CRD, listOf, scriptedCluster, storedGroup } from '../../../test/support/scripted-cluster';
import { until } from '../../../test/support/watching';
import { readSources } from '..';
import { openClusters } from './sources';

const LIST = 'list resourcegroups';
const ACCOUNT_CRD = rebuiltCrd('storage/StorageAccount', 'v2.7.0');

/** The second page of CRDs comes only once the first one's objects have been asked for. */
async function readWith(lastCrd: object) {
  const cluster = await scriptedCluster({
    'list customresourcedefinitions': [
      (response) => response.end(JSON.stringify({ metadata: { continue: 'next' }, items: [GROUP_CRD] })),
      (...exchange) =>
        until(() => expect(cluster.named(LIST)).toHaveLength(1)).then(() => listOf([lastCrd])(...exchange)),
    ],
    [LIST]: [listOf([storedGroup('first')]), listOf([storedGroup('second')])],
  });
  const kubeconfig = kubeconfigFile({ server: cluster.address });
  const [{ resources }] = await readSources(
    openClusters({ contexts: [], namespaces: null, kubeconfig }, operators),
  );
  return resources.map(({ name }) => name);
}

it('lists a kind once, while later CRDs are still being read', async () => {
  expect(await readWith(ACCOUNT_CRD)).toEqual(['first']);
});

it('lists it again where a later CRD changes the catalogue', async () => {
  const { spec } = ACCOUNT_CRD;
  const versions = spec.versions.map((version) => ({
    ...version,
    name: version.name.replace(/\d{4}/, '2099'),
  }));
  expect(await readWith({ ...ACCOUNT_CRD, spec: { ...spec, versions } })).toEqual(['second']);
});
