import { writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PASSWORD } from '../../../../test/support/fixtures';
import { kubeconfigFile } from '../../../../test/support/kubeconfig';
import { scratchFile } from '../../../../test/support/scratch';
import {
  GROUP_CRD,
  line,
  listOf,
  neverAnswers,
  refusal,
  scriptedCluster,
  storedGroup,
  type Step,
} from '../../../../test/support/scripted-cluster';
import { follow, until } from '../../../../test/support/watching';
import { readLiveResource } from '../../../engine/read/read-resource';
import { UserError } from '../../../model/util/user-error';
import { MAX_CONCURRENT_REQUESTS } from '../client';

vi.mock('../../../engine/read/read-resource', { spy: true });

const [LIST, WATCH] = ['list resourcegroups', 'watch resourcegroups'];
const [a, b] = [storedGroup('a'), storedGroup('b', '2')];

async function live(user = {}) {
  const cluster = await scriptedCluster();
  const watcher = await follow(kubeconfigFile({ server: cluster.address }, user));
  await watcher.untilShown('live a');
  await until(() => expect(cluster.named(WATCH)).toHaveLength(1));
  return { cluster, watcher };
}

function onlyWith(token: string): Step[] {
  return [
    (response, request) =>
      request.headers.authorization === `Bearer ${token}`
        ? response.end('{"groups":[]}')
        : refusal(401)(response, request),
  ];
}

describe('first contact', () => {
  it('fails as a single read does, or keeps trying if asked to', async () => {
    const cluster = await scriptedCluster();
    const kubeconfig = kubeconfigFile({ server: cluster.address });
    cluster.goAway();
    const message = `Cannot read the cluster test at ${cluster.address}: connection refused`;
    await expect(follow(kubeconfig)).rejects.toStrictEqual(new UserError(message));

    const watcher = await follow(kubeconfig, { keepsTrying: true });
    await watcher.untilShown('stale !unreachable');
    expect(watcher.inventory()?.gaps[0].message).toBe(message);
    cluster.comeBack();
    await watcher.untilShown('live a');
  });

  it('is followed by progress, and a heartbeat that does not queue behind lists', async () => {
    const cluster = await scriptedCluster({ [LIST]: [neverAnswers] });
    const namespaces = Array.from({ length: MAX_CONCURRENT_REQUESTS + 5 }, (_, index) => `team-${index}`);
    const watcher = await follow(
      kubeconfigFile({ server: cluster.address }),
      { timing: { heartbeatMs: 20 } },
      namespaces,
    );
    await until(() => expect(cluster.named(LIST)).toHaveLength(MAX_CONCURRENT_REQUESTS));
    const beats = cluster.named('list apis').length;
    await until(() => expect(cluster.named('list apis').length).toBeGreaterThan(beats + 2));
    expect(watcher.freshness()).toEqual({
      state: 'scanning',
      progress: { kindsRead: 0, kinds: 1, resources: 0 },
    });
    expect([watcher.inventory(), watcher.onChange.mock.calls.length > 0]).toEqual([null, true]);

    cluster.steps[LIST] = [listOf([])];
    for (const { response } of cluster.named(LIST)) listOf([])(response, response.req);
    // More than the request limit.
    await until(() => expect(cluster.named(WATCH)).toHaveLength(namespaces.length));
  });
});

describe('an event', () => {
  it('costs no request, and leaves every other resource alone', async () => {
    const { cluster, watcher } = await live();
    const [first] = watcher.inventory()!.resources;
    const lists = () => cluster.requests.filter(({ name }) => name.startsWith('list')).length;
    const listsBefore = lists();
    vi.mocked(readLiveResource).mockClear();
    cluster.send('resourcegroups', line('ADDED', storedGroup('z', '2', { namespace: 'default-too' })));
    await watcher.untilShown('live z a');
    expect(watcher.inventory()!.resources[1]).toBe(first);
    expect([lists(), vi.mocked(readLiveResource).mock.calls.length]).toEqual([listsBefore, 1]);
  });

  it('that meets a bug is read again by a list', async () => {
    const { cluster, watcher } = await live();
    cluster.steps[LIST] = [listOf([a, b])];
    vi.mocked(readLiveResource).mockImplementationOnce(() => {
      throw new TypeError(PASSWORD);
    });
    cluster.send('resourcegroups', line('ADDED', b));
    await watcher.untilShown('live a b');
  });

  it('is followed by others when the listener throws', async () => {
    const { cluster, watcher } = await live();
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    watcher.onChange.mockImplementation(() => {
      throw new Error(PASSWORD);
    });
    cluster.send('resourcegroups', line('ADDED', b));
    await watcher.untilShown('live a b');
    expect(warn.mock.calls).toEqual([
      ['A change was not passed on: aso-ready met an internal error (Error).'],
    ]);
  });
});

describe('a CRD upgrade', () => {
  const upgraded = line('MODIFIED', { ...GROUP_CRD, metadata: { ...GROUP_CRD.metadata, generation: 2 } });

  it.each([
    ['does not come', neverAnswers],
    ['fails', refusal(503)],
  ])('is stale, with the last data, while its list %s', async (_, step) => {
    const { cluster, watcher } = await live();
    const [first] = watcher.inventory()!.resources;
    cluster.steps[LIST] = [step];
    cluster.send('customresourcedefinitions', upgraded);
    await watcher.untilShown('stale a !unreachable');

    cluster.steps[LIST] = [listOf([a, b])];
    await watcher.refresh();
    expect(watcher.summary()).toBe('live a b');
    expect(watcher.inventory()!.resources[0]).toBe(first);
    const open = () => cluster.named(WATCH).filter(({ response }) => !response.destroyed);
    await until(() => expect(open()).toHaveLength(1));
  });
});

it('keeps the objects of a kind whose list fails after a CRD upgrade', async () => {
  const { cluster, watcher } = await live();
  cluster.steps[LIST] = [refusal(500)];
  const upgraded = { ...GROUP_CRD, metadata: { ...GROUP_CRD.metadata, generation: 2 } };
  cluster.send('customresourcedefinitions', line('MODIFIED', upgraded));
  await watcher.untilShown('live a !unreadable');
  expect(watcher.inventory()!.gaps[0].message).toContain('was read earlier');
});

describe('an outage', () => {
  it('keeps the last data with its age, and ends with a list', async () => {
    const { cluster, watcher } = await live();
    const [first] = watcher.inventory()!.resources;
    cluster.goAway();
    await watcher.untilShown('stale a !unreachable');
    expect(watcher.freshness()).toEqual({ state: 'stale', since: watcher.inventory()!.readAt });

    const shown: string[] = [];
    watcher.onChange.mockImplementation(() => shown.push(watcher.summary()));
    cluster.steps[LIST] = [listOf([a, b])];
    cluster.comeBack();
    await watcher.untilShown('live a b');
    expect(shown).not.toContain('live a');
    expect(watcher.inventory()!.resources[0]).toBe(first);
  });

  it.each([403, 404])('does not end with a %i from a server that has only just started', async (status) => {
    const { cluster, watcher } = await live();
    cluster.goAway();
    await watcher.untilShown('stale a !unreachable');
    const shown = new Set<string>();
    watcher.onChange.mockImplementation(() => shown.add(watcher.summary()));
    cluster.steps[LIST] = [refusal(status), refusal(status), refusal(status), listOf([a])];
    cluster.comeBack();
    await watcher.untilShown('live a');
    expect([...shown].filter((summary) => summary !== 'stale a !unreachable')).toEqual(['live a']);
  });

  it('of the token ends when its file is rotated', async () => {
    const tokenFile = scratchFile('old\n', 'token');
    const { cluster, watcher } = await live({ tokenFile });
    cluster.steps['list apis'] = onlyWith('new');
    await watcher.refresh();
    expect(watcher.summary()).toBe('stale a !unreachable');
    writeFileSync(tokenFile, 'new\n');
    await watcher.untilShown('live a');
  });

  it('of the credential plugin ends when that works again', async () => {
    const cluster = await scriptedCluster({ 'list apis': onlyWith('fresh') });
    const plugin = scratchFile('process.exit(1)', 'plugin.cjs');
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: process.execPath, args: [plugin] };
    const watcher = await follow(kubeconfigFile({ server: cluster.address }, { exec }), {
      keepsTrying: true,
    });
    await watcher.untilShown('stale !unreachable');
    writeFileSync(plugin, `console.log('{"status":{"token":"fresh"}}')`);
    await watcher.untilShown('live a');
  });
});

it('leaves no timer and no socket when it is stopped', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length;
  const cluster = await scriptedCluster({ [LIST]: [refusal(429, '', { 'Retry-After': '30' })] });
  const watcher = await follow(kubeconfigFile({ server: cluster.address }));
  await until(() => expect(cluster.named('watch namespaces')).toHaveLength(1));
  expect(timers()).toBeGreaterThan(2);
  watcher.stop();
  await until(async () => expect(await cluster.connections()).toBe(0));
  // The test runner has one of its own now and then.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await new Promise(setImmediate);
  expect(timers()).toBe(0);
});
