import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:https';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { command } from '../support/command';
import { startControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { managedCluster, resourceGroup, windowsProfile } from '../support/fixtures';
import { kubeconfigFile } from '../support/kubeconfig';
import { eventually } from '../support/loopback';
import { startRelay } from '../support/relay';
import { startServe, type Served } from '../support/serve';
import { storeUnderTwoVersions } from '../support/two-storages';
import { startWebhook } from '../support/webhook';

const FLOW_CONTROL = 'flowcontrol.apiserver.k8s.io/v1';
const TOO_MANY_BYTES = 150_000;

let plane: ControlPlane;

// The one blocker is what each fault hides, so a `ready` would be false.
beforeAll(async () => {
  plane = await startControlPlane();
  await plane.admin.installOperator();
  const { admin } = plane;
  await admin.installCrds(
    ['resources/ResourceGroup', 'containerservice/ManagedCluster'].map((type) => rebuiltCrd(type, 'v2.7.0')),
  );
  await admin.create(resourceGroup());
  const annotations = { padding: randomBytes(TOO_MANY_BYTES).toString('base64') };
  await admin.create(managedCluster('v1api20231001', windowsProfile(), 'aks', { annotations }));
  await admin.grant('reader', [{ apiGroups: ['*'], resources: ['*'] }], undefined, ['get', 'list', 'watch']);
});
afterAll(() => plane.stop());

async function serve(kubeconfig: string) {
  const served = await startServe(['--kubeconfig', kubeconfig, '--target', '2.8']);
  onTestFinished(async () => expect(await served.stop()).toEqual([0, null]));
  return served;
}

/** Waits for a verdict with these gaps, and fails at once on a `ready`. */
async function untilVerdict({ get }: Served, verdict: string, reasons: string[]) {
  const seen = new Set<string>();
  await eventually(async () => {
    const summary = await get('summary');
    seen.add(summary.verdict);
    expect(summary).toMatchObject({ verdict, gaps: { items: reasons.map((reason) => ({ reason })) } });
    expect(summary.sources[0].freshness.state).not.toBe('scanning');
  }, 120_000);
  expect(seen).not.toContain('ready');
}

async function check(kubeconfig: string) {
  const { code, stdout } = await command(['check', '--kubeconfig', kubeconfig, '--target=2.8', '-ojson']);
  return { code, gaps: JSON.parse(stdout).gaps };
}

describe('429s from the API server’s own flow control', () => {
  const [level, schema] = ['PriorityLevelConfiguration', 'FlowSchema'].map((kind) => ({
    apiVersion: FLOW_CONTROL,
    kind,
    metadata: { name: 'none-at-all' },
  }));

  /** Even a level without shares runs one request at a time, so one whose body never comes holds that seat. */
  function holdTheOnlySeat() {
    const abort = new AbortController();
    const url = `${plane.cluster.server}/apis/containerservice.azure.com/v1api20231001/namespaces/default/managedclusters`;
    const headers = { Authorization: 'Bearer visitor-token', 'Content-Type': 'application/json' };
    void (async () => {
      while (!abort.signal.aborted) {
        const held = request(url, { method: 'POST', headers, ca: plane.authority, signal: abort.signal });
        held.on('error', () => {}).write('{');
        await once(held, 'response').catch(() => {});
        held.destroy();
      }
    })();
    onTestFinished(() => abort.abort());
    return () => abort.abort();
  }

  it('are a gap while they last, and then it recovers', async () => {
    const limited = {
      nominalConcurrencyShares: 0,
      borrowingLimitPercent: 0,
      limitResponse: { type: 'Reject' },
    };
    await plane.admin.create({ ...level, spec: { type: 'Limited', limited } });
    const everywhere = { verbs: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true };
    const rule = {
      subjects: [{ kind: 'Group', group: { name: 'people' } }],
      resourceRules: [{ ...everywhere, apiGroups: ['containerservice.azure.com'] }],
    };
    const spec = { priorityLevelConfiguration: level.metadata, matchingPrecedence: 2, rules: [rule] };
    await plane.admin.create({ ...schema, spec });

    await plane.admin.grant('visitor', [{ apiGroups: ['*'], resources: ['*'] }], 'default', ['create']);
    await eventually(async () => {
      const { status } = await plane.admin.request('GET', plane.admin.pathOf(schema));
      expect(status.conditions).toMatchObject([{ type: 'Dangling', status: 'False' }]);
    });
    const giveTheSeatUp = holdTheOnlySeat();

    const kubeconfig = plane.kubeconfig('reader');
    await eventually(async () =>
      expect(await check(kubeconfig)).toMatchObject({
        code: 2,
        gaps: [{ reason: 'unreadable', message: expect.stringContaining('429') }],
      }),
    );
    const served = await serve(kubeconfig);
    await untilVerdict(served, 'incomplete', ['unreadable', 'unreachable']);
    giveTheSeatUp();
    await untilVerdict(served, 'blocked', []);
  });
});

describe('a connection that is cut in the middle of a list', () => {
  it('is a gap while that goes on, and then it recovers', async () => {
    const relay = await startRelay(plane);
    relay.cutAfter(TOO_MANY_BYTES);
    const kubeconfig = kubeconfigFile(relay.cluster, { token: 'admin-token' });
    expect(await check(kubeconfig)).toMatchObject({
      code: 2,
      gaps: [{ reason: 'unreadable', subject: 'managedclusters.containerservice.azure.com' }],
    });

    const served = await serve(kubeconfig);
    await untilVerdict(served, 'incomplete', ['unreadable', 'unreachable']);
    relay.cutAfter(Infinity);
    await untilVerdict(served, 'blocked', []);
    relay.cut();
    await plane.admin.create(resourceGroup('after-the-cut'));
    await eventually(async () => expect((await served.get('rows?q=after-the-cut')).matches).toBe(1));
  });
});

describe('a conversion webhook that hangs', () => {
  it('is a gap while it does, holds up no other kind, and then it recovers', async () => {
    const { admin } = plane;
    const webhook = await startWebhook();
    onTestFinished(webhook.stop);
    const crd = await storeUnderTwoVersions(plane);
    webhook.setHanging(true);
    await admin.updateCrd(webhook.attach(crd));

    const served = await serve(plane.kubeconfig());
    const [checked] = await Promise.all([
      check(plane.kubeconfig()),
      untilVerdict(served, 'blocked', ['conversion-webhook']),
    ]);
    expect(checked).toMatchObject({ code: 3, gaps: [{ reason: 'conversion-webhook' }] });
    webhook.setHanging(false);
    await untilVerdict(served, 'blocked', []);
    expect((await served.get('rows?kind=StorageAccount.storage.azure.com')).matches).toBe(2);
  });
});
