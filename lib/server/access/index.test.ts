import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { operators, storageAccount } from '../../../test/support/fixtures';
import { liveSource } from '../../../test/support/live-source';
import { oldCluster } from '../../../test/support/outputs';
import { manifestInventory } from '../../../test/support/reports';
import { controller, instance, renderedBy, templateInventory } from '../../../test/support/template-operator';
import { apiThrough } from '../../../test/support/views';
import type { MayList } from '../../sources/cluster/access-review';
import { statusError } from '../../sources/cluster/api-error';
import { openStore } from '../store';
import { admitThrough } from '.';
import { PERMISSIONS_TTL_MS } from './permissions';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const viewer = { name: 'ann', groups: [], hasGroupOverage: false, expiresAt: null };
const blocked = manifestInventory(oldCluster());
const everyKind: MayList = async (_, { group }) => group !== '*';

async function serve(mayList: MayList, inventory = blocked) {
  const { source, become } = liveSource(inventory, mayList);
  const store = await openStore([source], {}, operators);
  const log = vi.fn();
  return {
    log,
    ...apiThrough(admitThrough({ identify: async () => viewer }, store, [], log)),
    become,
  };
}

describe('a signed-in viewer', () => {
  it.each<[string, MayList]>([
    ['everything', async () => true],
    ['some kinds', everyKind],
  ])('who may list %s gets a kept plan only while that lasts', async (_, allowing) => {
    const mayList = vi.fn(allowing);
    const { get, request, become } = await serve(mayList);
    const { plan } = await get('timeline');
    become({ ...blocked, resources: [] });
    async function statusUnder(answer: MayList) {
      mayList.mockImplementation(answer);
      await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
      return (await request(`plan?plan=${plan}`)).status;
    }
    expect(await statusUnder(allowing)).toBe(200);
    expect(await statusUnder(async () => false)).toBe(410);
    expect(await statusUnder(() => Promise.reject(new Error()))).toBe(410);
    expect(await statusUnder(allowing)).toBe(200);
  });

  it.each<[string, MayList]>([
    ['everything', async () => true],
    ['some kinds', everyKind],
  ])(
    'who may list %s keeps what they saw, and sees nothing newer, while reviews fail',
    async (_, allowing) => {
      const mayList = vi.fn(allowing);
      const { get, request, become } = await serve(mayList);
      const before = await get('report');
      mayList.mockRejectedValue(new Error());
      for (let round = 0; round < 2; round++)
        await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1).then(() => get('summary'));
      become(manifestInventory(storageAccount('newer')));
      await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
      expect(await get('report')).toMatchObject({ verdict: 'blocked', resources: before.resources });
      expect((await get('summary')).sources[0].freshness.state).toBe('stale');

      const { plan } = await get('timeline');
      mayList.mockResolvedValue(false);
      await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
      expect([(await get('report')).resources, (await request(`plan?plan=${plan}`)).status]).toEqual([
        [],
        410,
      ]);
    },
  );

  it('loses for good what is refused just before the reviews fail', async () => {
    const mayList = vi.fn<MayList>(async () => true);
    const { get } = await serve(mayList);
    expect((await get('summary')).verdict).toBe('blocked');
    mayList.mockResolvedValueOnce(false).mockRejectedValue(new Error());
    for (let round = 0; round < 2; round++) {
      await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
      expect((await get('report')).resources).toEqual([]);
    }
  });

  it("learns nothing of a repository's environments, unless an auditor", async () => {
    const read = async () => ['clusters/dev', 'clusters/prod'].map((name) => ({ ...blocked, name }));
    const store = await openStore([{ name: 'manifests', type: 'manifests', read }], {}, operators);
    const as = (groups: string[]) =>
      apiThrough(admitThrough({ identify: async () => ({ ...viewer, groups }) }, store, ['audit']));
    expect((await as(['audit']).get('session')).sources).toEqual(['clusters/dev', 'clusters/prod']);
    const { get, request } = as([]);
    expect(await get('report')).toMatchObject({ verdict: 'incomplete', resources: [] });
    expect(JSON.stringify(await Promise.all(['session', 'fleet', 'report'].map(get)))).not.toContain(
      'clusters/',
    );
    expect((await request('summary?source=clusters/dev')).status).toBe(400);
  });

  it('calls off the other reviews when one fails', async () => {
    const mayList = vi.fn<MayList>().mockResolvedValueOnce(false).mockRejectedValue(new Error());
    const { get } = await serve(mayList);
    expect(await get('summary')).toMatchObject({
      counts: { resources: 0 },
      meaning: 'No resource was read, so what blocks is not known.',
    });
    expect(mayList.mock.lastCall?.[2]?.aborted).toBe(true);
  });

  it('has a refused review logged, once for each change of outcome', async () => {
    const mayList = vi.fn<MayList>().mockRejectedValue(statusError(403, {}));
    const { get, log } = await serve(mayList);
    for (const round of [1, 2, 3, 4]) {
      if (round === 3) mayList.mockResolvedValue(false);
      await get('summary');
      await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS + 1);
    }
    const who = { source: blocked.name, user: 'ann' };
    expect(log.mock.calls).toEqual([
      [
        'access-review-failed',
        { ...who, cause: expect.stringContaining('may not create subjectaccessreviews') },
      ],
      ['access-denied', { ...who, groups: 0 }],
    ]);
  });

  it('is not told when a hidden object last changed', async () => {
    const { get } = await serve(everyKind, { ...blocked, readAt: '2020-01-01T00:00:00.000Z' });
    expect((await get('summary')).sources[0].readAt).toBe(new Date().toISOString());
  });

  it('cannot end the process by a fault behind an open stream', async () => {
    const { request, become } = await serve(everyKind);
    const stream = await request('events');
    become({ ...blocked, resources: [null as never] });
    await vi.advanceTimersByTimeAsync(PERMISSIONS_TTL_MS);
    await expect(request('summary')).rejects.toThrow(TypeError);
    await stream.body?.cancel();
  });

  it('is not told that deleting an instance reaches nothing, where that is hidden', async () => {
    const objects = [instance([]), storageAccount('files', {}, renderedBy())];
    const inventory = templateInventory(objects, controller(':v0.0.8'));
    const { get } = await serve(async (_, { resource }) => resource === 'templateinstances', inventory);
    const { reach } = await get(`resources/${inventory.resources.find(({ name }) => name === 'photos')!.id}`);
    expect([reach.total, reach.summary]).toEqual([1, expect.stringContaining('and perhaps more')]);
  });

  it('is still known when a quiet page opens its next stream', async () => {
    const { get, request } = await serve(everyKind);
    const { revision } = await get('summary');
    await (await request('events')).body?.cancel();
    await vi.advanceTimersByTimeAsync(10 * 60_000 + 5000);
    expect((await get('summary')).revision).toBe(revision);
  });
});
