import { describe, expect, it } from 'vitest';
import { rebuiltCrd } from '../../../test/support/crds';
import { operators, storageAccount } from '../../../test/support/fixtures';
import { fleetKubeconfig, kubeconfigFile } from '../../../test/support/kubeconfig';
import {
  GROUP_CRD,
  line,
  listOf,
  scriptedCluster,
  storedGroup,
} from '../../../test/support/scripted-cluster';
import { follow, until } from '../../../test/support/watching';
import { readSources } from '..';
import { createCapacity } from './capacity';
import { openClusters } from './sources';

const [CRDS, LIST, WATCH] = ['list customresourcedefinitions', 'list resourcegroups', 'watch resourcegroups'];
/** It holds three large objects. */
const smallCapacity = () => createCapacity(240_000);
const TEXT = 'some words '.repeat(1000);

function large(name: string, text = TEXT) {
  return { ...storedGroup(name), spec: { location: 'westeurope', tags: { notes: text } } };
}

async function live(names: string[]) {
  const cluster = await scriptedCluster({ [LIST]: [listOf(names.map((name) => large(name)))] });
  const watcher = await follow(kubeconfigFile({ server: cluster.address }), {}, null, smallCapacity());
  const send = async (type: string, object: object) => {
    await until(() => expect(cluster.named(WATCH)).not.toEqual([]));
    cluster.send('resourcegroups', line(type, object));
  };
  return { cluster, watcher, send };
}

describe('a watched cluster', () => {
  it('that does not fit is shown in part, until it does', async () => {
    const { cluster, watcher } = await live(['a', 'b', 'c', 'd', 'e']);
    await watcher.untilShown('live a b c !memory-limit');
    expect(watcher.inventory()?.unread).toMatchObject([{ kind: 'ResourceGroup' }]);
    expect(cluster.named(WATCH)).toEqual([]);

    // The first list finds their room taken by what has since been deleted.
    cluster.steps[LIST] = [listOf([large('d'), large('e')])];
    await watcher.refresh();
    await watcher.refresh();
    await watcher.untilShown('live d e');
  });

  it('can be read again and again, and replace its objects, when it only just fits', async () => {
    const { watcher, send } = await live(['a', 'b', 'c']);
    await watcher.untilShown('live a b c');
    await send('MODIFIED', large('b', `${TEXT}more`));
    await send('DELETED', large('a'));
    await watcher.untilShown('live b c');
    await send('ADDED', large('d'));
    await watcher.untilShown('live b c d');
    await send('DELETED', large('d'));
    await watcher.untilShown('live b c');
    await watcher.refresh();
    await watcher.refresh();
    await watcher.untilShown('live a b c');
  });

  it('gets the room back that the objects of a deleted CRD took', async () => {
    const accountCrd = rebuiltCrd('storage/StorageAccount', 'v2.7.0');
    const accounts = ['x', 'y', 'z'].map((name) => storageAccount(name, { tags: { notes: TEXT } }));
    const cluster = await scriptedCluster({
      [CRDS]: [listOf([GROUP_CRD, accountCrd])],
      [LIST]: [listOf([])],
      'list storageaccounts': [listOf(accounts)],
    });
    const watcher = await follow(kubeconfigFile({ server: cluster.address }), {}, null, smallCapacity());
    await watcher.untilShown('live x y z');

    cluster.steps[CRDS] = [listOf([GROUP_CRD])];
    await watcher.refresh();
    cluster.steps[LIST] = [listOf([large('a'), large('b')])];
    await watcher.refresh();
    expect(watcher.summary()).toBe('live a b');
  });

  it.each([
    ['a new object', 'ADDED', large('d')],
    ['an object that grows', 'MODIFIED', large('c', TEXT.repeat(2))],
  ])('says at once that %s does not fit', async (_, type, object) => {
    const { cluster, watcher, send } = await live(['a', 'b', 'c']);
    await watcher.untilShown('live a b c');
    await send(type, object);
    await watcher.untilShown('live a b c !memory-limit');
    expect(cluster.named(LIST).filter(({ query }) => query.get('limit') !== '1')).toHaveLength(1);
  });
});

it('is shared by the clusters of a fleet', async () => {
  const { address: server } = await scriptedCluster({ [LIST]: [listOf([large('a'), large('b')])] });
  const kubeconfig = fleetKubeconfig({ east: { server }, west: { server } });
  const request = { contexts: 'all', namespaces: null, kubeconfig, capacity: smallCapacity() } as const;

  const inventories = await readSources(openClusters(request, operators));

  expect(inventories.flatMap(({ resources }) => resources)).toHaveLength(3);
  expect(inventories.flatMap(({ gaps }) => gaps)).toMatchObject([
    { reason: 'memory-limit', subject: 'resourcegroups.resources.azure.com' },
  ]);
});
