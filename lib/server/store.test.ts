import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { operators, resourceGroup } from '../../test/support/fixtures';
import { oldCluster } from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import { apiThrough } from '../../test/support/views';
import type { Inventory } from '../model/inventory';
import type { UpgradeOptions } from '../model/options';
import { UserError } from '../model/util/user-error';
import { POLL_INTERVAL_MS } from '../sources/poll';
import type { Source } from '../sources/source';
import { admitEveryone } from './access';
import { createApi } from './api';
import { createStreams } from './api/streams';
import { inOwnProcess } from './manifest/process';
import { createManifestQueue } from './manifest/queue';
import { metricsOf } from './metrics';
import { openStore } from './store';

beforeEach(() => void vi.useFakeTimers({ now: new Date('2027-03-31T23:00:00Z') }));
afterEach(() => void vi.useRealTimers());

const clean = manifestInventory(resourceGroup());
const blocked = manifestInventory(oldCluster());

async function serve(source: Partial<Source>, options: UpgradeOptions = {}) {
  const store = await openStore(
    [{ name: 'manifests', type: 'manifests', read: async () => [clean], ...source }],
    options,
    operators,
  );
  return { store, ...apiThrough(admitEveryone(store)) };
}

/** A source whose first scan ends, and which changes, when the test says so. */
function scripted() {
  let inventory: Inventory | null = null;
  let notify = () => {};
  const progress = { kindsRead: 1, kinds: 4, resources: 9 };
  const watch: Source['watch'] = async (onChange) => {
    notify = onChange;
    return {
      inventories: () => inventory && [inventory],
      freshness: () => (inventory ? { state: 'live' } : { state: 'scanning', progress }),
      refresh: async () => {},
      stop() {},
    };
  };
  return { watch, become: (next: Inventory) => ((inventory = next), notify()) };
}

describe("the dashboard's data", () => {
  it('is read once for all viewers and targets, and once for all who ask for more', async () => {
    const read = vi.fn().mockResolvedValue([clean]);
    const { get } = await serve({ read });
    await Promise.all(['summary', 'rows?target=2.8', 'report?target=2.9'].map(get));
    expect(read).toHaveBeenCalledOnce();
    await Promise.all([1, 2, 3].map(() => get('report?refresh=true')));
    expect(read).toHaveBeenCalledTimes(2);
  });

  it("has each of a repository's environments, as they come and go", async () => {
    const pins = [{ operator: 'aso', release: 'v2.8.0', from: 'chart', file: 'aso.yaml', line: 1 }];
    const [dev, prod] = [
      { ...clean, name: 'dev' },
      { ...blocked, name: 'prod', pins },
    ];
    const read = vi.fn().mockResolvedValue([dev, prod]);
    const { store, get, request } = await serve({ read });
    expect((await get('summary')).verdict).toBe('blocked');
    expect((await get('fleet')).sources).toMatchObject([
      { name: 'dev', verdict: 'ready', installed: null },
      { name: 'prod', verdict: 'blocked', installed: 'v2.8.0' },
    ]);
    expect(await (await metricsOf(store.now(), 0)).text()).toContain('{source="prod",verdict="blocked"} 1');

    read.mockResolvedValue([dev, { ...clean, name: 'test' }]);
    await get('summary?source=dev&refresh=true');
    expect((await get('session')).sources).toEqual(['dev', 'test']);
    expect((await request('summary?source=prod')).status).toBe(400);
    expect(await (await metricsOf(store.now(), 0)).text()).not.toContain('source="prod"');

    read.mockRejectedValue(new UserError('It is gone'));
    await get('summary?refresh=true');
    expect((await get('fleet')).sources).toMatchObject([
      { verdict: 'incomplete' },
      { verdict: 'incomplete' },
    ]);
  });

  it('stays when a later reading fails, but with its age, and is no longer ready', async () => {
    const read = vi
      .fn()
      .mockResolvedValueOnce([clean])
      .mockRejectedValueOnce(new UserError('It is gone'))
      .mockResolvedValue([clean]);
    const { get } = await serve({ read });
    await vi.advanceTimersByTimeAsync(POLL_INTERVAL_MS + 1000);
    expect(await get('summary')).toMatchObject({
      verdict: 'incomplete',
      counts: { resources: 1 },
      sources: [{ freshness: { state: 'stale', since: clean.readAt } }],
    });
    expect(await get('summary?refresh=true')).toMatchObject({ verdict: 'ready' });
  });

  it('shows the progress of the first scan, while the report waits for its end', async () => {
    const source = scripted();
    const { get } = await serve(source);
    const report = get('report');
    expect(await get('summary')).toMatchObject({
      verdict: 'incomplete',
      sources: [{ freshness: { progress: { kindsRead: 1 } } }],
    });
    source.become(blocked);
    expect(await report).toMatchObject({ verdict: 'blocked', gaps: [] });
  });

  it('tells a viewer of a burst of changes once, and forgets a viewer who has left', async () => {
    const source = scripted();
    const { store, request } = await serve(source);
    const heard = vi.fn();
    store.subscribe(heard);
    const reader = (await request('events')).body!.pipeThrough(new TextDecoderStream()).getReader();
    const event = () => `data: {"revision":"${store.now().revision}"}\n\n`;
    expect((await reader.read()).value).toBe(event());

    for (const inventory of [clean, blocked, clean]) source.become(inventory);
    await vi.advanceTimersByTimeAsync(1000);
    expect([(await reader.read()).value, heard.mock.calls.length]).toEqual([event(), 1]);

    const timers = vi.getTimerCount();
    await reader.cancel();
    await vi.advanceTimersByTimeAsync(1);
    expect(vi.getTimerCount()).toBe(timers - 1);
  });

  it('holds no stream open for a HEAD request', async () => {
    const { store } = await serve({});
    const streams = createStreams(1);
    const manifests = createManifestQueue(inOwnProcess());
    const api = createApi({ admit: admitEveryone(store), streams, manifests, log() {}, auth: null });
    const { status } = await api(new Request('http://localhost/api/v1/events', { method: 'HEAD' }));
    expect([status, streams.count()]).toEqual([200, 0]);
  });

  it('lets a waiver expire while it is left open', async () => {
    const waivers = [{ rule: 'version-removed', reason: 'Soon', expires: '2027-03-31' }];
    const { get } = await serve({ read: async () => [blocked], isFixed: true }, { waivers });
    expect((await get('summary')).verdict).toBe('ready');
    await vi.advanceTimersByTimeAsync(3_601_000);
    expect((await get('summary')).verdict).toBe('blocked');
  });

  it('calls no waiver unused that another environment needs', async () => {
    const waivers = ['version-removed', 'kind-removed'].map((rule) => ({
      rule,
      reason: 'Soon',
      expires: '2027-12-31',
    }));
    const { get } = await serve({ read: async () => [{ ...clean, name: 'dev' }, blocked] }, { waivers });
    expect((await get('summary?source=dev')).staleWaivers.items).toMatchObject([{ rule: 'kind-removed' }]);
  });

  it('keeps a plan for whoever is in the middle of it', async () => {
    const source = scripted();
    const { get, request } = await serve(source);
    source.become(blocked);
    const { plan } = await get('timeline');
    source.become(clean);
    expect((await get('timeline')).plan).not.toBe(plan);
    expect(await (await request(`plan?plan=${plan}&output=markdown`)).text()).toContain('ManagedCluster');
  });
});
