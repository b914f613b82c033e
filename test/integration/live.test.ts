import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readCluster } from '../../lib/sources/cluster';
import { selectContext } from '../../lib/sources/cluster/connection';
import { loadKubeconfig } from '../../lib/sources/cluster/kubeconfig';
import type { ClusterWatcher } from '../../lib/sources/cluster/live';
import { startControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import {
  manifest,
  operatorDeployment,
  operators,
  PASSWORD,
  POLICY,
  resourceGroup,
} from '../support/fixtures';
import { kubeconfigFile } from '../support/kubeconfig';
import { eventually, freePort } from '../support/loopback';
import { startRelay } from '../support/relay';
import { storeUnderTwoVersions } from '../support/two-storages';
import { follow, until } from '../support/watching';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
// The API server puts `team-b/…` before `team/…`.
const NAMESPACES = ['team', 'team-b'];
const RELEASES = ['v2.7.0', 'v2.12.0'];
const WITH_WATCH = ['get', 'list', 'watch'];
const EVERYTHING = [{ apiGroups: ['*'], resources: ['*'] }];

const identityCrd = (release: string) => rebuiltCrd('managedidentity/UserAssignedIdentity', release);
const operator = (release: string) => operatorDeployment('azureserviceoperator-system', `aso:${release}`);

let plane: ControlPlane;

beforeAll(async () => {
  plane = await startControlPlane();
  const { admin } = plane;
  await admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.7.0')]);
  await Promise.all([...NAMESPACES, 'azureserviceoperator-system'].map(admin.createNamespace));
  await admin.create(operator('v2.7.0'));
  await admin.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'team' },
    stringData: { key: PASSWORD },
  });
  await admin.grant('reader', EVERYTHING);
  await admin.grant('tenant', EVERYTHING, undefined, WITH_WATCH);
  await admin.grant(
    'visitor',
    [{ apiGroups: ['resources.azure.com'], resources: ['*'] }],
    'team',
    WITH_WATCH,
  );
});
afterAll(() => plane.stop());

function untilAsFresh(watcher: ClusterWatcher, kubeconfig: string, namespaces: string[] | null = null) {
  return eventually(async () => {
    const fresh = await readCluster(selectContext(loadKubeconfig(kubeconfig)), { namespaces }, operators);
    expect({ ...watcher.inventory(), readAt: fresh.readAt }).toEqual(fresh);
  }, 30_000);
}

it('polls for a user who may list but not watch', async () => {
  const kubeconfig = plane.kubeconfig('reader');
  const watcher = await follow(kubeconfig, { timing: { pollMs: 500 } });
  await watcher.untilShown('polled');
  await plane.admin.create(resourceGroup('polled'));
  await watcher.untilShown('polled polled');
  await untilAsFresh(watcher, kubeconfig);

  watcher.onChange.mockClear();
  const requests = plane.auditEvents('reader').length;
  await until(() => expect(plane.auditEvents('reader').length).toBeGreaterThan(requests + 20));
  expect(watcher.onChange).not.toHaveBeenCalled();
  await plane.admin.remove(resourceGroup('polled'));
});

it('follows one namespace for a user who may not read CRDs', async () => {
  const kubeconfig = plane.kubeconfig('visitor');
  const watcher = await follow(kubeconfig, {}, ['team']);
  await untilAsFresh(watcher, kubeconfig, ['team']);
  const group = resourceGroup('own', { namespace: 'team' });
  await plane.admin.create(group);
  await watcher.untilShown('live own !crds-unreadable !forbidden');
  await untilAsFresh(watcher, kubeconfig, ['team']);
  await plane.admin.remove(group);
});

it('keeps its data while the API server is dead, and follows again after a restart', async () => {
  await plane.admin.create(resourceGroup('before'));
  const watcher = await follow(plane.kubeconfig('tenant'), { timing: { heartbeatMs: 1000 } });
  await watcher.untilShown('live before');
  const [before] = watcher.inventory()!.resources;

  await plane.killApiServer();
  await watcher.untilShown('stale before !unreachable');
  await plane.restartApiServer();
  await eventually(() => plane.admin.create(resourceGroup('later')));
  await watcher.untilShown('live before later');
  expect(watcher.inventory()!.resources[0]).toBe(before);
  await plane.admin.remove(resourceGroup('before'));
  await watcher.untilShown('live later');
});

it('is stale while etcd is dead behind a running API server, and live again when it is back', async () => {
  const watcher = await follow(plane.kubeconfig('tenant'), { timing: { heartbeatMs: 500 } });
  await watcher.untilShown('live later');
  await plane.killEtcd();
  await watcher.untilShown('stale later !unreachable');
  expect(await plane.admin.request('GET', '/apis')).toHaveProperty('groups');
  await plane.restartEtcd();
  await watcher.untilShown('live later');
});

it('equals a fresh scan after any sequence of events', async () => {
  const { admin } = plane;
  const { cut, cluster } = await startRelay(plane);
  const kubeconfig = kubeconfigFile(cluster, { token: 'tenant-token' });
  const watcher = await follow(kubeconfig);
  let installed: string | null = null;

  const target = fc.record({
    isIdentity: fc.boolean(),
    namespace: fc.constantFrom(...NAMESPACES),
    name: fc.constantFrom('a', 'b'),
  });
  const event = fc.record({
    type: fc.constantFrom(
      'create',
      'change',
      'status',
      'delete',
      'crd',
      'crd-removed',
      'image',
      'policy',
      'cut',
    ),
    target,
    release: fc.constantFrom(...RELEASES),
    policy: fc.constantFrom('skip', 'detach-on-delete', null),
  });
  type Event = typeof event extends fc.Arbitrary<infer Value> ? Value : never;

  const applied = new Set<string>();
  async function apply({ type, target: { isIdentity, namespace, name }, release, policy }: Event) {
    const spec = { location: 'westeurope', owner: { name: 'a' } };
    const object =
      isIdentity && installed
        ? manifest('managedidentity/v1api20181130/UserAssignedIdentity', name, spec, { namespace })
        : resourceGroup(name, { namespace });
    const annotated = { metadata: { annotations: { [POLICY]: policy } } };
    const crdPath = `${CRDS}/${identityCrd(release).metadata.name}`;
    const create = () => admin.create(object).catch((error) => expect(error.message).toContain(': 409 '));

    if (['create', 'change', 'status', 'delete'].includes(type)) await create();
    if (type === 'change') await admin.request('PATCH', admin.pathOf(object), annotated);
    if (type === 'status')
      await admin.setStatus(object, { conditions: [{ type: 'Ready', status: 'False', reason: release }] });
    if (type === 'delete') await admin.remove(object);
    if (type === 'image') await admin.request('PATCH', admin.pathOf(operator(release)), operator(release));
    if (type === 'policy') await admin.request('PATCH', `/api/v1/namespaces/${namespace}`, annotated);
    if (type === 'cut') cut();
    if (type === 'crd') {
      // Always another storage version, and none is dropped: objects may be stored under any.
      const crd = identityCrd(RELEASES[1]);
      const hubs = crd.spec.versions.map((version) => version.name).filter((hub) => hub.endsWith('storage'));
      const hub = hubs.find((other) => other !== installed)!;
      for (const version of crd.spec.versions) version.storage = version.name === hub;
      await (installed ? admin.replaceCrd(crd) : admin.installCrds([crd]));
      applied.add(installed ? 'crd-upgraded' : 'crd-added');
      installed = hub;
    } else if (type === 'crd-removed') {
      if (!installed) return;
      await admin.request('DELETE', crdPath);
      await eventually(() => expect(admin.request('GET', crdPath)).rejects.toThrow(': 404 '));
      installed = null;
    }
    applied.add(type);
  }

  // One cluster and one watch serve all runs, so a sequence cannot be shrunk.
  await fc.assert(
    fc.asyncProperty(fc.array(event, { minLength: 3, maxLength: 8 }), async (events) => {
      for (const next of events) await apply(next);
      await untilAsFresh(watcher, kubeconfig);
    }),
    { numRuns: 15, endOnFailure: true },
  );
  expect(applied.size).toBe(11);
});

it('keeps what it read while the conversion webhook is down, and follows again when it is back', async () => {
  const { admin } = plane;
  const kubeconfig = plane.kubeconfig('tenant');
  const watcher = await follow(kubeconfig);
  const newer = await storeUnderTwoVersions(plane);
  await until(() => expect(watcher.summary()).toMatch(/^live .*new old$/));

  const clientConfig = { url: `https://127.0.0.1:${await freePort()}` };
  const conversion = { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } };
  await admin.updateCrd({ ...newer, spec: { ...newer.spec, conversion } });
  await until(() => expect(watcher.summary()).toMatch(/^live .*(new old|old new) !conversion-webhook$/));
  await admin.replaceCrd(newer);
  await until(() => expect(watcher.summary()).toMatch(/^live .*new old$/));
});

it('has only read, and no Secret', () => {
  const events = [...plane.auditEvents('tenant'), ...plane.auditEvents('reader')];
  expect([...new Set(events.map(({ verb }) => verb))].sort()).toEqual(['get', 'list', 'watch']);
  expect(events.filter(({ requestURI }) => requestURI.includes('secrets'))).toEqual([]);
});
