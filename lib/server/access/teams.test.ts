import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { operators, resourceGroup } from '../../../test/support/fixtures';
import { oldCluster } from '../../../test/support/outputs';
import { apiThrough } from '../../../test/support/views';
import { unreachableInventory } from '../../model/create-inventory';
import type { Inventory } from '../../model/inventory';
import { forbiddenKindGap } from '../../model/unread';
import type { MayList } from '../../sources/cluster/access-review';
import { openStore } from '../store';
import { admitThrough } from '.';
import { PERMISSIONS_TTL_MS } from './permissions';

const viewer = { name: 'ann', groups: [], hasGroupOverage: false, expiresAt: null };
const own = resourceGroup('rg', { namespace: 'shop' });
const clusterOf = (...objects: (typeof own)[]) => inventoryOf({ release: 'v2.17.0', objects });
const cluster = clusterOf(own, oldCluster('hidden-aks', { namespace: 'hidden' }));
const inShop: MayList = async (_, { namespace }) => namespace === 'shop';

async function serve(mayList: MayList, inventory: Inventory = cluster) {
  const source = {
    name: inventory.name,
    type: inventory.type,
    isFixed: true,
    mayList,
    read: async () => [inventory],
  };
  return apiThrough(
    admitThrough({ identify: async () => viewer }, await openStore([source], {}, operators), []),
  );
}

describe('a viewer who sees one team', () => {
  it('learns no other name among the namespaces that the server reads', async () => {
    const { get } = await serve(inShop, { ...cluster, namespaces: ['hidden', 'shop'] });
    const answers = await Promise.all(['summary', 'teams', 'report'].map((route) => get(route)));
    expect(answers[0].sources[0].namespaces).toEqual(['shop']);
    expect(JSON.stringify(answers)).not.toContain('hidden');
  });

  it("gets that team's verdict, and never the installation's", async () => {
    const { get } = await serve(inShop);
    expect((await get('teams')).items).toMatchObject([{ name: 'shop', teamVerdict: 'ready' }]);
    expect(await get('summary')).toMatchObject({
      verdict: 'incomplete',
      visibility: 'some',
      meaning: expect.stringContaining('not visible to you'),
    });
  });

  it('is not told ready while some kind is closed to them', async () => {
    const { get } = await serve(
      async (_, { group }) => group === 'resources.azure.com',
      clusterOf(own, oldCluster('aks', { namespace: 'shop' })),
    );
    expect((await get('teams')).items).toMatchObject([{ name: 'shop', teamVerdict: 'incomplete' }]);
  });

  it('is not told ready once a review has failed', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const mayList = vi.fn(inShop);
    const { get } = await serve(mayList);
    expect((await get('report?team=shop')).verdict).toBe('ready');
    mayList.mockRejectedValue(new Error());
    vi.setSystemTime(Date.now() + PERMISSIONS_TTL_MS + 1);
    expect((await get('report?team=shop')).verdict).toBe('incomplete');
  });

  it('learns which of its kinds the server could not list', async () => {
    const { get } = await serve(inShop, {
      ...cluster,
      unread: [
        { group: 'storage.azure.com', kind: 'StorageAccount', namespace: null },
        { group: 'cache.azure.com', kind: 'Redis', namespace: 'hidden' },
      ],
      gaps: [
        forbiddenKindGap('storageaccounts.storage.azure.com', null),
        forbiddenKindGap('redis.cache.azure.com', 'hidden'),
      ],
    });
    const [team] = (await get('teams')).items;
    expect([team.teamVerdict, team.notChecked.items.slice(1)]).toEqual([
      'incomplete',
      [{ reason: 'unreadable', subject: 'StorageAccount.storage.azure.com' }],
    ]);
  });

  it("does not take API Management's Service for the operator's", async () => {
    const { get } = await serve(inShop, {
      ...cluster,
      unread: [{ group: 'apimanagement.azure.com', kind: 'Service', namespace: null }],
      gaps: [forbiddenKindGap('services.apimanagement.azure.com', null)],
    });
    expect((await get('teams')).items[0].notChecked.items).toContainEqual({
      reason: 'unreadable',
      subject: 'Service.apimanagement.azure.com',
    });
  });

  it.each([
    'overview',
    'teams',
    'teams?team=hidden',
    'facets',
    'findings?group=team',
    'inventory?group=team&columns=alsoDeletedWith,team',
    'inventory?output=csv',
    'inventory?output=json&namespace=hidden',
    'report?team=orders',
    'report?severity=blocker&output=csv',
  ])('gets the same of %s, whatever is hidden', async (path) => {
    const answers = [
      { ...cluster, teams: { label: 'team', namespaces: { shop: 'sales', hidden: 'orders' } } },
      { ...clusterOf(own), teams: { label: 'team', namespaces: { shop: 'sales' } } },
    ].map(async (inventory) => {
      const text = await (await (await serve(inShop, inventory)).request(path)).text();
      return text.replace(/"revision":"[^"]+"|\d{4}-\d\d-\d\d[T ][\d:.]+/g, '');
    });
    const [withHidden, without] = await Promise.all(answers);
    expect(withHidden).toBe(without);
  });
});

it('tells a viewer with no rights so, and gives them no plan', async () => {
  const { get, request } = await serve(async () => false);
  expect(await get('summary')).toMatchObject({
    visibility: 'none',
    meaning: expect.stringContaining('No resource is visible to you'),
  });
  for (const path of ['plan', 'plan?output=tickets', 'timeline'])
    expect((await request(path)).status).toBe(403);
});

it('calls a dead cluster unreachable, and not restricted', async () => {
  const dead = unreachableInventory({ name: 'prod', type: 'cluster' }, 'https://10.0.0.1 does not answer.');
  const { get } = await serve(() => Promise.reject(new Error()), dead);
  const report = await get('report');
  expect(report).toMatchObject({ verdict: 'incomplete', gaps: [{ reason: 'unreachable' }] });
  expect(JSON.stringify(report)).not.toContain('10.0.0.1');
});
