import { describe, expect, it } from 'vitest';
import { PASSWORD } from '../../../../test/support/fixtures';
import { kubeconfigFile } from '../../../../test/support/kubeconfig';
import {
  endsWith,
  line,
  listOf,
  refusal,
  scriptedCluster,
  staysOpen,
  storedGroup,
  type Step,
} from '../../../../test/support/scripted-cluster';
import { follow, until } from '../../../../test/support/watching';
import { TIMING, type Timing } from './timing';

const [LIST, WATCH] = ['list resourcegroups', 'watch resourcegroups'];
const WEBHOOK_DOWN = `conversion webhook for x failed: ${PASSWORD}`;
const [a, b] = [storedGroup('a'), storedGroup('b', '2')];

/** Backoffs are recorded and cut short; polls keep their length. */
async function following(script: Record<string, Step[]>, timing: Partial<Timing> = {}) {
  const cluster = await scriptedCluster(script);
  const waits: number[] = [];
  const wait: Timing['wait'] = (ms, signal) => {
    if (ms === (timing.pollMs ?? TIMING.pollMs)) return TIMING.wait(ms, signal);
    waits.push(ms);
    return TIMING.wait(5, signal);
  };
  const watcher = await follow(kubeconfigFile({ server: cluster.address }), { timing: { wait, ...timing } });
  const watches = (count: number) =>
    until(() => expect(cluster.named(WATCH).length).toBeGreaterThanOrEqual(count));
  return { cluster, watcher, waits, watches };
}

describe('a watch', () => {
  it('goes on from the list, then from a bookmark, which changes nothing', async () => {
    const { cluster, watcher, watches } = await following({ [LIST]: [listOf([a], '7')] });
    await Promise.all([watcher.untilShown('live a'), watches(1)]);
    const before = watcher.inventory();
    watcher.onChange.mockClear();
    cluster.named(WATCH)[0].response.end(line('BOOKMARK', { metadata: { resourceVersion: '9' } }));
    await watches(2);

    const asked = (resourceVersion: string) => ({
      watch: 'true',
      allowWatchBookmarks: 'true',
      timeoutSeconds: expect.stringMatching(/^1\d\d$/),
      resourceVersion,
    });
    expect(cluster.named(WATCH).map(({ query }) => Object.fromEntries(query))).toEqual([
      asked('7'),
      asked('9'),
    ]);
    expect(cluster.named(LIST)).toHaveLength(1);
    await watcher.refresh();
    expect(watcher.inventory()).toBe(before);
    expect(watcher.onChange).not.toHaveBeenCalled();
  });

  it('joins a line that is split inside a character, and drops one that is cut off', async () => {
    const { cluster, watcher, watches } = await following({});
    await watches(1);
    const bytes = Buffer.from(line('ADDED', storedGroup('bé', '2')));
    const middle = bytes.indexOf('é') + 1;
    cluster.send(
      'resourcegroups',
      Buffer.concat([Buffer.from(line('DELETED', a)), bytes.subarray(0, middle)]),
    );
    await watcher.untilShown('live');
    cluster.named(WATCH)[0].response.end(Buffer.concat([bytes.subarray(middle), Buffer.from('{"type":"AD')]));
    await Promise.all([watcher.untilShown('live bé'), watches(2)]);
    expect(JSON.stringify(watcher.inventory())).toContain('"name":"bé"');
    expect(cluster.named(WATCH)[1].query.get('resourceVersion')).toBe('2');
  });

  it.each([
    ['a 410', refusal(410)],
    ['a 410 event', endsWith(line('ERROR', { code: 410 }))],
    ['a line that is no event', endsWith('<html>\n')],
  ])('lists again after %s', async (_, step) => {
    const { watcher } = await following({ [LIST]: [listOf([a]), listOf([b])], [WATCH]: [step, staysOpen] });
    await watcher.untilShown('live b');
  });

  it.each([
    ['a 429', refusal(429, 'slow down', { 'Retry-After': '7' })],
    ['a 429 event', endsWith(line('ERROR', { code: 429, details: { retryAfterSeconds: 7 } }))],
  ])('waits as long as %s asks, and does not list again', async (_, step) => {
    const { cluster, waits, watches } = await following({ [WATCH]: [step, staysOpen] });
    await watches(2);
    expect([waits.map((ms) => Math.floor(ms / 1000)), cluster.named(LIST).length]).toEqual([[7], 1]);
  });

  it('takes a 429 from a dead webhook for an answer, and recovers with the webhook', async () => {
    const { cluster, watcher } = await following({
      [LIST]: [listOf([a]), refusal(500, WEBHOOK_DOWN)],
      [WATCH]: [refusal(429, WEBHOOK_DOWN), staysOpen],
    });
    await watcher.untilShown('live a !conversion-webhook');
    expect(JSON.stringify(watcher.inventory())).not.toContain(PASSWORD);
    cluster.steps[LIST] = [listOf([a])];
    await watcher.untilShown('live a');
  });

  it.each([
    ['clean closes', endsWith()],
    ['closes after a bookmark', endsWith(line('BOOKMARK', { metadata: { resourceVersion: '1' } }))],
    ['ERROR events', endsWith(line('ERROR', { code: 500, message: PASSWORD }))],
  ])('backs off, with jitter, in a storm of %s', async (_, step) => {
    const { waits, watches } = await following(
      { [WATCH]: [step] },
      { firstBackoffMs: 1000, steadyMs: 60_000 },
    );
    await watches(9);
    [1, 2, 4, 8, 16, 32, 60, 60].forEach((seconds, index) => {
      expect(waits[index]).toBeGreaterThanOrEqual(seconds * 500);
      expect(waits[index]).toBeLessThan(seconds * 1000);
    });
  });

  it('is stale while no watch lasts, and live again when one does', async () => {
    const { cluster, watcher } = await following({ [WATCH]: [endsWith()] }, { graceMs: 200 });
    await watcher.untilShown('stale a !unreachable');
    cluster.steps[WATCH] = [staysOpen];
    await watcher.untilShown('live a');
  });

  it('gives up on a silent stream', async () => {
    const { watcher } = await following(
      { [WATCH]: [staysOpen, endsWith(line('ADDED', b)), staysOpen] },
      { silenceMs: 200 },
    );
    await watcher.untilShown('live a b');
  });

  it('becomes a poll when it is forbidden, and a gap when the list is too', async () => {
    const { cluster, watcher } = await following({ [WATCH]: [refusal(403)] }, { pollMs: 300 });
    await watcher.untilShown('polled a');
    cluster.steps[LIST] = [listOf([a, b])];
    await watcher.untilShown('polled a b');
    cluster.steps[LIST] = [refusal(403)];
    await watcher.untilShown('live !forbidden');
  });

  it('keeps its rows through a list that fails', async () => {
    const { watcher } = await following(
      { [LIST]: [listOf([a]), refusal(500, PASSWORD)], [WATCH]: [refusal(410)] },
      { graceMs: 100 },
    );
    await watcher.untilShown('stale a !unreachable');
    expect(JSON.stringify(watcher.inventory())).not.toContain(PASSWORD);
  });
});
