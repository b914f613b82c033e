import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../test/support/clusters';
import {
  managedCluster,
  manifest,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  type Manifest,
} from '../../test/support/fixtures';
import { fromChart } from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import { apiOn } from '../../test/support/views';
import { queryString, readViewState } from './state';
import type { Row } from './types';

const inventory = manifestInventory([
  manifest('containerservice/v1api20231001/ManagedClustersAgentPool', 'pool', { owner: { name: 'aks' } }),
  managedCluster('v1api20231001'),
  storageAccount('files', {}, fromChart('disks-1.2.3')),
  resourceGroup(),
  roleAssignment('one', { armId: SUBSCRIPTION }),
  roleAssignment('two', { armId: SUBSCRIPTION.toUpperCase() }),
  storageAccount('stray', { owner: { name: 'gone' } }),
]);
const api = await apiOn([inventory]);
const idOf = (name: string) => inventory.resources.find((resource) => resource.name === name)!.id;
const rowsOf = async (query: string, on = api): Promise<Row[]> => (await on.get(`rows?${query}`)).items;

describe('the rows', () => {
  it.each([
    ['', 'rg -aks --pool -files external -one -two missing -stray'],
    ['offset=2&limit=3', '--pool -files external'],
    ['offset=99', ''],
    ['q=POOL', 'rg -aks --pool'],
    ['q=storageaccount+stray', 'missing -stray'],
    ['q=pool+version-removed', 'rg -aks --pool'],
    ['severity=blocker', 'rg -aks --pool'],
    ['severity=blocker&target=2.17', ''],
    ['severity=info&rule=version-removed', ''],
    ['rule=version-removed&release=v2.18.0&kind=ManagedCluster.containerservice.azure.com', 'rg -aks'],
    ['rule=version-removed&release=2.18&kind=ManagedCluster.containerservice.azure.com', 'rg -aks'],
    ['kind=RoleAssignment.authorization.azure.com', 'external -one -two'],
    ['producer=Helm+chart+disks', 'rg -files'],
    ['producer=-&q=storage', 'missing -stray'],
    ['namespace=other', ''],
    ['health=unready', ''],
    [`toggled=${idOf('aks')}&q=version-removed`, 'rg -aks'],
    [`collapsed=true&toggled=${idOf('rg')}`, 'rg -aks -files external missing'],
    ['layout=table&sort=name', 'aks files one pool rg stray two'],
    ['layout=table&sort=-name&q=role', 'two one'],
    ['layout=table&limit=2', 'aks pool'],
  ])('under ?%s', async (query, expected) => {
    const lines = (await rowsOf(query)).map((row) => `${'-'.repeat(row.depth)}${row.standsFor ?? row.name}`);
    expect(lines.join(' ')).toBe(expected);
  });

  it('roll findings up to every ancestor, and to no neighbour', async () => {
    expect((await rowsOf('')).map(({ below }) => below.blocker)).toEqual([2, 1, 0, 0, 0, 0, 0, 0, 0]);
  });

  it('know their place among what is shown', async () => {
    const rows = await rowsOf('q=storage');
    expect(rows.map(({ parentAt, rank, siblings, isMatch }) => [parentAt, rank, siblings, isMatch])).toEqual([
      [null, 1, 2, false],
      [0, 1, 1, true],
      [null, 2, 2, false],
      [2, 1, 1, true],
    ]);
    expect(await api.get(`rows?q=storage&limit=1&locate=${idOf('stray')}`)).toMatchObject({
      located: 3,
      matches: 2,
      total: 4,
    });
    expect(await api.get(`rows?collapsed=true&locate=${idOf('stray')}`)).toMatchObject({ located: null });
  });

  it('point at the root cause of an unready branch, from above and from below', async () => {
    const withReason = (object: Manifest, reason: string) => ({
      ...object,
      status: { conditions: [{ type: 'Ready', status: reason === 'Succeeded' ? 'True' : 'False', reason }] },
    });
    const child = (type: string, name: string, owner: string) =>
      manifest(`storage/v1api20230101/${type}`, name, { owner: { name: owner } });
    const objects = [
      withReason(resourceGroup(), 'Succeeded'),
      withReason(storageAccount(), 'QuotaExceeded'),
      withReason(child('StorageAccountsBlobService', 'blobs', 'files'), 'WaitingForOwner'),
      withReason(child('StorageAccountsBlobServicesContainer', 'bad', 'blobs'), 'InvalidName'),
      withReason(child('StorageAccountsBlobServicesContainer', 'data', 'blobs'), 'WaitingForOwner'),
      withReason(storageAccount('stray', { owner: { name: 'gone' } }), 'WaitingForOwner'),
    ];
    const rows = await rowsOf('', await apiOn([inventoryOf({ release: 'v2.14.0', objects })]));
    expect(
      rows.map(
        ({ name, cause, isWaiting, unreadyBelow }) =>
          `${name} ${isWaiting ? '<' : '>'}${cause?.name ?? ''} ${unreadyBelow}`,
      ),
    ).toEqual([
      'rg >files 4',
      'files > 3',
      'blobs <files 2',
      'bad > 0',
      'data <files 0',
      'gone > 1',
      'stray <gone 0',
    ]);
  });

  it('keep their whole state in the URL', () => {
    const query = '?target=v2.8.0&q=a+%26+b&severity=blocker&selected=x&collapsed=true&toggled=a&toggled=b';
    expect(queryString({ ...readViewState(new URLSearchParams(query)) })).toBe(query);
  });
});
