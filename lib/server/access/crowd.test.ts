import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { operators, resourceGroup, storageAccount } from '../../../test/support/fixtures';
import { liveSource } from '../../../test/support/live-source';
import { oldCluster } from '../../../test/support/outputs';
import { apiThrough } from '../../../test/support/views';
import { userInHeader } from '../../../test/support/user-header';
import type { UpgradeOptions } from '../../model/options';
import type { MayList } from '../../sources/cluster/access-review';
import { openStore } from '../store';
import { admitThrough } from '.';
import { PERMISSIONS_TTL_MS } from './permissions';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const cluster = inventoryOf({
  release: 'v2.7.0',
  objects: [
    oldCluster('aks', { namespace: 'shop' }),
    ...['bank', 'mail', 'shop'].map((namespace) => resourceGroup('rg', { namespace })),
    ...['bank', 'mail'].map((namespace) => storageAccount('files', {}, { namespace })),
  ],
});
/** A viewer is called after their namespace, with anything after a dot. */
const byName: MayList = async ({ name }, { namespace }) => name.split('.')[0] === namespace;

async function serve(mayList: MayList, inventory = cluster, options: UpgradeOptions = {}) {
  const { source, become } = liveSource(inventory, mayList);
  const store = await openStore([source], options, operators);
  function as(name: string) {
    const headers = { User: name };
    return {
      get: async (route: string) => (await request(route, { headers })).json(),
      now: async () => (await admit(new Request('http://localhost', { headers })))!.store.now(),
    };
  }
  const admit = admitThrough({ identify: userInHeader }, store, []);
  const { request } = apiThrough(admit);
  return { as, become };
}

describe('the trees of viewers', () => {
  it('are one for those with the same rights', async () => {
    const { as } = await serve(byName);
    const [ann, ben, cat] = await Promise.all(['shop.ann', 'shop.ben', 'bank'].map((name) => as(name).now()));
    expect(ann.checkedFor()).toBe(ben.checkedFor());
    expect(cat.checkedFor().tree).not.toBe(ann.checkedFor().tree);
  });

  it('make room for each other, and come back under the same revision', async () => {
    const names = Array.from({ length: 60 }, (_, number) => `team${number}`);
    const [group] = cluster.resources.filter(({ kind }) => kind === 'ResourceGroup');
    const resources = names.map((namespace) => ({ ...group, id: namespace, namespace }));
    const { as } = await serve(byName, { ...cluster, resources });
    const [rows, first] = [await as('team0').get('rows'), await as('team0').now()];
    const { tree } = first.checkedFor();
    expect(first.checkedFor().tree).toBe(tree);

    for (const name of names.slice(1))
      expect((await as(name).now()).inventories[0].resources).toHaveLength(1);
    expect(first.checkedFor().tree).not.toBe(tree);
    expect(await as('team0').get('rows')).toEqual(rows);
  });

  it('follow a change of the waivers, if it touches them', async () => {
    const options: UpgradeOptions = { waivers: [] };
    const { as, become } = await serve(byName, cluster, options);
    const summaries = () => Promise.all(['shop', 'bank'].map((name) => as(name).get('summary')));
    const [shop, bank] = await summaries();
    const { findings } = await as('shop').get('report');
    options.waivers = findings
      .filter(({ severity }: { severity: string }) => severity === 'blocker')
      .map(({ id }: { id: string }) => ({ id, reason: 'Planned', expires: null }));
    become(cluster);
    await vi.advanceTimersByTimeAsync(5000);
    expect(shop.verdict).toBe('blocked');
    expect(await summaries()).toMatchObject([{ verdict: 'incomplete' }, { revision: bank.revision }]);
  });
});

describe("the search for a viewer's namespaces", () => {
  /** Until released, it does not answer about storage accounts in namespaces that are not the viewer's by name. */
  function slowOnStorage(allows: MayList) {
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    const mayList: MayList = async (who, what) => {
      if (what.resource === 'storageaccounts' && ![null, who.name].includes(what.namespace)) await held;
      return allows(who, what);
    };
    return { mayList, release };
  }
  const alsoBankStorage: MayList = async (who, what) =>
    (what.namespace === 'bank' && what.resource === 'storageaccounts') || byName(who, what);

  it('holds up a report, but not the pages, which say that more may come', async () => {
    const { mayList, release } = slowOnStorage(alsoBankStorage);
    const { as } = await serve(mayList);
    const report = as('shop').get('report');
    const [early, blind] = await Promise.all(['shop', 'nobody'].map((name) => as(name).get('summary')));
    expect(early).toMatchObject({ verdict: 'blocked', counts: { resources: 2 } });
    expect(JSON.stringify(early.gaps)).toContain('still being asked');
    expect(blind.visibility).toBe('some');

    release();
    expect((await report).resources).toHaveLength(3);
    expect(JSON.stringify(await as('shop').get('summary'))).not.toContain('still being asked');
  });

  it('does not hold up the loss of a right', async () => {
    const mayList = vi.fn(byName);
    const { as } = await serve(mayList);
    expect((await as('shop').get('summary')).counts.resources).toBe(2);
    mayList.mockImplementation(slowOnStorage(async () => false).mayList);
    await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
    expect((await as('shop').get('report')).resources).toEqual([]);
  });

  it('asks nothing for a changed object, and once for a kind that is new in a namespace', async () => {
    const mayList = vi.fn(byName);
    const { as, become } = await serve(mayList);
    const { revision } = await as('shop').now();
    const [aks, ...rest] = cluster.resources;
    async function questionsFor(resources: typeof rest) {
      mayList.mockClear();
      become({ ...cluster, resources });
      await vi.advanceTimersByTimeAsync(5000);
      expect((await as('shop').now()).revision).toBe(revision);
      return mayList.mock.calls.map(([, what]) => what);
    }
    const changed = rest.map((own) => (own.namespace === 'bank' ? { ...own, armId: '/changed' } : own));
    expect(await questionsFor([aks, ...changed])).toEqual([]);
    expect(await questionsFor([{ ...aks, id: 'new', namespace: 'bank' }, aks, ...changed])).toEqual([
      { group: aks.group, resource: 'managedclusters', namespace: 'bank' },
    ]);
  });
});
