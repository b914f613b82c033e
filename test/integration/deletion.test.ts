import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Action, Plan } from '../../lib/model/plan';
import { readCluster } from '../../lib/sources/cluster';
import { selectContext } from '../../lib/sources/cluster/connection';
import { loadKubeconfig } from '../../lib/sources/cluster/kubeconfig';
import { findTool } from '../support/binaries';
import { withMetadata } from '../support/clusters';
import { checkJson, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { crdOf, rebuiltCrd } from '../support/crds';
import {
  inGroup,
  managedCluster,
  manifest,
  operators,
  PASSWORD,
  POLICY,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  windowsProfile,
  type Manifest,
} from '../support/fixtures';
import { eventually } from '../support/loopback';
import { startOperator } from '../support/operator';
import { brief } from '../support/reports';
import { scratchFolder } from '../support/scratch';
import { paste } from '../support/shell';
import { detailIn } from '../support/views';
import { startWebhook } from '../support/webhook';

const KINDS = [
  'resources/ResourceGroup',
  'storage/StorageAccount',
  'storage/StorageAccountsBlobService',
  'storage/StorageAccountsBlobServicesContainer',
  'containerservice/ManagedCluster',
  'containerservice/ManagedClustersAgentPool',
  'authorization/RoleAssignment',
  'dbformariadb/Server',
  'dbformariadb/Database',
];
const FLUX = 'kustomize.toolkit.fluxcd.io';
const CAPI = 'cluster.x-k8s.io';

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
let operator: ReturnType<typeof startOperator>;

const crdsOf = (release: string) => KINDS.map((type) => webhook.attach(rebuiltCrd(type, release)));
const policy = (value: string) => ({ annotations: { [POLICY]: value } });
const exporting = (field: string, name: string) => ({
  operatorSpec: { secrets: { [field]: { name, key: 'key' } } },
});
const under = (kind: string, name: string, group = 'containerservice.azure.com') => ({ group, kind, name });
const pool = (name: string, metadata = {}, version = 'v1api20231001') =>
  manifest(
    `containerservice/${version}/ManagedClustersAgentPool`,
    name,
    { owner: { name: 'aks' } },
    metadata,
  );

async function populate(namespace: string, objects: Manifest[]) {
  await plane.admin.createNamespace(namespace);
  for (const object of objects) await plane.admin.create(withMetadata(object, { namespace }));
  await operator.untilClaimed(namespace);
}

const namesIn = async (namespace: string) =>
  (await operator.list(namespace)).map(({ metadata }) => metadata.name).sort();
const secretsIn = async (namespace: string) =>
  (await plane.admin.request('GET', `/api/v1/namespaces/${namespace}/secrets`)).items as {
    metadata: { name: string; ownerReferences?: object[] };
    data: Record<string, string>;
  }[];

/** Pastes the commands of some of a plan's steps, in the plan's order, and expects each to succeed. */
async function follow({ sources }: Plan, actions: Action[], folder: string) {
  const steps = sources[0].hops.flatMap((hop) => hop.steps).filter(({ action }) => actions.includes(action));
  expect(steps.map(({ action }) => action)).toEqual(actions);
  for (const command of steps.flatMap(({ commands }) => commands)) {
    const result = await paste(command, folder);
    expect(result, command).toMatchObject({ code: 0 });
    expect(JSON.stringify(result)).not.toContain(PASSWORD);
  }
}

describe.skipIf(!findTool('kube-controller-manager') || !findTool('kubectl'))(
  'with a real garbage collector',
  () => {
    beforeAll(async () => {
      [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
      await plane.admin.installOperator();
      const crds = crdsOf('v2.7.0');
      await plane.admin.installCrds([
        ...crds,
        crdOf(FLUX, 'Kustomization', [['v1', { type: 'object', values: {} }]], 'v1'),
        crdOf(CAPI, 'Cluster', [['v1beta1', { type: 'object', values: {} }]], 'v1beta1'),
      ]);
      plane.startGarbageCollector();
      operator = startOperator(plane.admin, crds);
    });
    afterAll(async () => {
      await operator.stop();
      await Promise.all([plane.stop(), webhook.stop()]);
    });

    it('the predicted reach equals what is collected, and what Azure is told to delete', async () => {
      const namespace = 'reach';
      const container = (name: string, metadata = {}) =>
        manifest(
          'storage/v1api20230101/StorageAccountsBlobServicesContainer',
          name,
          { owner: { name: 'blobs' } },
          metadata,
        );
      const files = under('StorageAccount', 'files', 'storage.azure.com');
      await populate(namespace, [
        resourceGroup('rg', policy('skip')),
        resourceGroup('bystander'),
        storageAccount('files', exporting('key1', 'files-key'), policy('detach-on-delete')),
        manifest(
          'storage/v1api20230101/StorageAccountsBlobService',
          'blobs',
          { owner: { name: 'files' } },
          policy('skip'),
        ),
        container('managed'),
        container('skipped', policy('skip')),
        container('co-owned'),
        container('stale-link'),
        roleAssignment('readers', files),
        roleAssignment('by-arm-id', { armId: `${SUBSCRIPTION}/resourceGroups/rg` }),
      ]);
      const { admin } = plane;
      const live = await operator.list(namespace);
      const relink = (name: string, change: (links: object[]) => object[]) => {
        const { path, metadata } = live.find((object) => object.metadata.name === name)!;
        return admin.request('PATCH', path, {
          metadata: { ownerReferences: change(metadata.ownerReferences!) },
        });
      };
      const keeper = await admin.create({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'keeper', namespace },
      });
      await relink('co-owned', (links) => [
        ...links,
        { apiVersion: 'v1', kind: 'ConfigMap', name: 'keeper', uid: keeper.metadata.uid },
      ]);
      await relink('stale-link', ([link]) => [
        { ...link, apiVersion: 'storage.azure.com/v1beta20210401storage' },
      ]);

      const inventory = await readCluster(
        selectContext(loadKubeconfig(plane.kubeconfig())),
        { namespaces: [namespace] },
        operators,
      );
      const root = inventory.resources.find(({ name }) => name === 'rg')!;
      const { resources } = detailIn(inventory, root.id).reach!;
      const collected = resources.filter((resource) => resource.collected).map(({ name }) => name);
      expect(collected.toSorted()).toEqual(['blobs', 'files', 'managed', 'readers', 'rg', 'skipped']);
      expect(resources.flatMap(({ exports }) => exports)).toEqual([{ kind: 'Secret', name: 'files-key' }]);
      expect(await secretsIn(namespace)).toHaveLength(1);

      const before = await namesIn(namespace);
      await admin.request('DELETE', live.find(({ metadata }) => metadata.name === 'rg')!.path);
      await eventually(async () => {
        expect(await namesIn(namespace)).toEqual(before.filter((name) => !collected.includes(name)));
        expect(await secretsIn(namespace)).toEqual([]);
        // The collector has been through the last level once it has unlinked the one that it spares.
        const spared = (await operator.list(namespace)).find(({ metadata }) => metadata.name === 'co-owned')!;
        expect(spared.metadata.ownerReferences).toHaveLength(1);
      }, 120_000);
      expect(operator.azureDeletesIn(namespace)).toEqual(
        resources
          .filter(({ azure }) => azure === 'deleted')
          .map(({ name }) => name)
          .sort(),
      );
    });

    const subtree = (metadata = {}) => [
      resourceGroup(),
      managedCluster(
        'v1api20231001',
        { ...windowsProfile(), ...exporting('adminCredentials', 'kubeconfig') },
        'aks',
        metadata,
      ),
      pool('general'),
      pool('spot', policy('detach-on-delete'), 'v1api20230201'),
      roleAssignment('pool-readers', under('ManagedClustersAgentPool', 'general')),
    ];

    it("upstream's steps delete the children in Azure", async () => {
      await populate('upstream', subtree());
      const kubectl = `kubectl --kubeconfig ${plane.kubeconfig()} -n upstream`;
      const { code } = await paste(
        `${kubectl} annotate managedcluster aks ${POLICY}=skip && ${kubectl} delete managedcluster aks`,
        scratchFolder(),
      );
      expect(code).toBe(0);
      await eventually(async () =>
        expect(operator.azureDeletesIn('upstream')).toEqual(['general', 'pool-readers']),
      );
    });

    it("the plan's steps for a dropped kind take it out of the cluster alone, and keep its exports", async () => {
      const namespace = 'maria';
      await populate(namespace, [
        resourceGroup(),
        inGroup('dbformariadb/v1api20180601/Server', 'db', {
          properties: {},
          ...exporting('fullyQualifiedDomainName', 'db-host'),
        }),
        manifest('dbformariadb/v1api20180601/Database', 'orders', { owner: { name: 'db' } }),
      ]);
      const { plan } = await planJson([
        '--kubeconfig',
        plane.kubeconfig(),
        '-n',
        namespace,
        '--from',
        '2.21',
        '--target',
        '2.22',
      ]);
      await follow(plan, ['save', 'annotate', 'delete', 'restore'], scratchFolder());
      expect([await namesIn(namespace), operator.azureDeletesIn(namespace)]).toEqual([['rg'], []]);
      expect(
        (await secretsIn(namespace)).map(({ metadata }) => [metadata.name, metadata.ownerReferences]),
      ).toEqual([['db-host', undefined]]);
    });

    it("the plan's steps go on when CAPZ has put skip on its objects for the pause", async () => {
      const namespace = 'capz';
      const { admin } = plane;
      const cluster = {
        apiVersion: `${CAPI}/v1beta1`,
        kind: 'Cluster',
        metadata: { name: 'workload', namespace },
        spec: {},
      };
      const ofCapz = { labels: { [`${CAPI}/cluster-name`]: 'workload' } };
      await populate(namespace, [
        cluster,
        resourceGroup(),
        inGroup(
          'dbformariadb/v1api20180601/Server',
          'db',
          { properties: {} },
          { ...ofCapz, ...policy('manage') },
        ),
        manifest('dbformariadb/v1api20180601/Database', 'orders', { owner: { name: 'db' } }),
      ]);
      const { plan } = await planJson([
        '--kubeconfig',
        plane.kubeconfig(),
        '-n',
        namespace,
        '--from',
        '2.21',
        '--target',
        '2.22',
      ]);
      const live = await operator.list(namespace);
      const setPolicy = (name: string, value: string | null) =>
        admin.request('PATCH', live.find(({ metadata }) => metadata.name === name)!.path, {
          metadata: { annotations: { [POLICY]: value } },
        });
      const folder = scratchFolder();
      const [save] = plan.sources[0].hops[0].steps.find(({ action }) => action === 'save')!.commands;

      await follow(plan, ['suspend'], folder);
      await setPolicy('db', 'detach-on-delete');
      expect((await paste(save, folder)).stderr).toContain('policies are not as planned');
      // As CAPZ does once the Cluster is paused. It does not touch what is not its own.
      await setPolicy('db', 'skip');
      await setPolicy('orders', 'skip');
      expect((await paste(save, folder)).stderr).toContain('policies are not as planned');
      await setPolicy('orders', null);
      await follow(plan, ['save', 'annotate', 'delete', 'resume'], folder);
      expect([await namesIn(namespace), operator.azureDeletesIn(namespace)]).toEqual([['rg'], []]);
    });

    it("the plan's steps stop at anything that has changed, and its saved files are safe to apply", async () => {
      const namespace = 'changing';
      const { admin } = plane;
      await populate(namespace, [...subtree(), resourceGroup('tied')]);
      const live = async (name: string) =>
        (await operator.list(namespace)).find(({ metadata }) => metadata.name === name)!;
      const change = async (name: string, patch: object) =>
        admin.request('PATCH', (await live(name)).path, patch);
      const keeper = await admin.create({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'keeper', namespace },
      });
      const coOwner = { apiVersion: 'v1', kind: 'ConfigMap', name: 'keeper', uid: keeper.metadata.uid };
      await change('general', {
        metadata: { ownerReferences: [...(await live('general')).metadata.ownerReferences!, coOwner] },
      });

      const { plan } = await planJson([
        '--kubeconfig',
        plane.kubeconfig(),
        '-n',
        namespace,
        '--target',
        '2.8',
      ]);
      const stepOf = (wanted: Action) =>
        plan.sources[0].hops[0].steps.find(({ action }) => action === wanted)!;
      let folder = scratchFolder();
      const complaintOf = async (action: Action) => (await paste(stepOf(action).commands[0], folder)).stderr;

      await change('general', { metadata: policy('detach-on-delete') });
      expect(await complaintOf('save')).toContain('policies are not as planned');
      await change('general', { metadata: { annotations: { [POLICY]: null } } });
      await follow(plan, ['save', 'annotate'], folder);
      expect(await complaintOf('delete')).toContain('does not hold the saved value');
      await follow(plan, ['create-secret'], folder);
      await change('spot', { spec: { count: 9 } });
      expect(await complaintOf('delete')).toContain('changed since it was saved');

      await follow(plan, ['restore'], folder);
      folder = scratchFolder();
      await follow(plan, ['save', 'create-secret', 'annotate'], folder);
      const { uid } = (await admin.request('GET', `/api/v1/namespaces/${namespace}/secrets/kubeconfig`))
        .metadata;
      await change('tied', {
        metadata: { ownerReferences: [{ apiVersion: 'v1', kind: 'Secret', name: 'kubeconfig', uid }] },
      });
      expect(await complaintOf('delete')).toContain('tied is not annotated skip');
      await change('tied', { metadata: policy('skip') });
      await follow(plan, ['delete'], folder);
      await eventually(async () => expect(await namesIn(namespace)).toEqual(['rg']));

      // As if the upgrade had failed.
      const [wayBack, restore] = plan.sources[0].rollbacks[0].commands;
      expect(await paste(wayBack, folder)).toMatchObject({ code: 0 });
      await operator.untilClaimed(namespace);
      expect(await paste(restore, folder)).toMatchObject({ code: 0 });
      expect([await namesIn(namespace), operator.azureDeletesIn(namespace)]).toEqual([
        ['aks', 'general', 'pool-readers', 'rg', 'spot', 'tied'],
        [],
      ]);
      expect([(await live('spot')).spec.count, (await live('general')).metadata.ownerReferences]).toEqual([
        9,
        expect.arrayContaining([coOwner]),
      ]);
      // No release after 2.7 could read it.
      await change('aks', { spec: { windowsProfile: null } });
    });

    it("the plan's steps delete nothing in Azure, even with a child that is newer than the plan", async () => {
      const namespace = 'planned';
      const { admin } = plane;
      const apps = {
        apiVersion: `${FLUX}/v1`,
        kind: 'Kustomization',
        metadata: { name: 'apps', namespace: 'default' },
        spec: {},
      };
      await admin.create(apps);
      await populate(
        namespace,
        subtree({ labels: { [`${FLUX}/name`]: 'apps', [`${FLUX}/namespace`]: 'default' } }),
      );
      const source = ['--kubeconfig', plane.kubeconfig(), '-n', namespace, '--target', '2.8'];
      const { plan, stdout } = await planJson(source);
      expect(stdout).not.toContain(PASSWORD);
      const commandOf = (wanted: Action) =>
        plan.sources[0].hops[0].steps.find(({ action }) => action === wanted)!.commands[0];
      const stateOf = async () =>
        Object.fromEntries(
          (await operator.list(namespace)).map(({ metadata, spec }) => [
            metadata.name,
            [spec.originalVersion, metadata.annotations?.[POLICY]],
          ]),
        );
      const original = await stateOf();
      const folder = scratchFolder();

      expect((await paste(commandOf('delete'), folder)).code, 'nothing is saved yet').toBe(1);
      await follow(plan, ['suspend', 'save', 'create-secret'], folder);
      expect((await admin.request('GET', admin.pathOf(apps))).spec).toEqual({ suspend: true });
      expect(
        (await paste(commandOf('save'), folder)).code,
        'a second save must not overwrite the first',
      ).toBe(1);
      expect((await paste(commandOf('delete'), folder)).stderr).toContain('aks is not annotated skip');
      await follow(plan, ['annotate'], folder);

      // Two levels down, and of a kind that the parent's schema says nothing of.
      const late = withMetadata(roleAssignment('late', under('ManagedClustersAgentPool', 'spot')), {
        namespace,
      });
      await admin.create(late);
      await operator.untilClaimed(namespace);
      const stopped = await paste(commandOf('delete'), folder);
      expect([stopped.code, stopped.stderr]).toEqual([
        1,
        'RoleAssignment.authorization.azure.com/late is not annotated skip. Nothing was deleted.\n',
      ]);
      expect(await namesIn(namespace)).toEqual(['aks', 'general', 'late', 'pool-readers', 'rg', 'spot']);

      await admin.request('PATCH', admin.pathOf(late), { metadata: policy('skip') });
      await follow(plan, ['delete'], folder);
      await eventually(async () => expect(await namesIn(namespace)).toEqual(['rg']));
      const saved = path.join(
        folder,
        readdirSync(folder).find((name) => name.startsWith('aso-ready-saved'))!,
      );
      expect(statSync(saved).mode & 0o077).toBe(0);
      expect(readFileSync(path.join(saved, 'unplanned.json'), 'utf8')).toContain('"name": "late"');
      expect(JSON.parse(readFileSync(path.join(saved, 'exports', '1.json'), 'utf8')).metadata.name).toBe(
        'kubeconfig',
      );

      await operator.upgradeTo(crdsOf('v2.8.0'));
      await follow(plan, ['reapply'], folder);
      await operator.untilClaimed(namespace);
      await follow(plan, ['restore', 'resume'], folder);

      expect(operator.azureDeletesIn(namespace)).toEqual([]);
      expect(await stateOf()).toEqual(original);
      expect((await admin.request('GET', admin.pathOf(apps))).spec).toEqual({});
      const aks = (await operator.list(namespace)).find(({ metadata }) => metadata.name === 'aks')!;
      const { name, key } = (aks.spec.windowsProfile as { adminPassword: Record<string, string> })
        .adminPassword;
      const secrets = await secretsIn(namespace);
      expect(secrets.map(({ metadata }) => metadata.name)).toEqual([name, 'kubeconfig']);
      expect(atob(secrets[0].data[key])).toBe(PASSWORD);
      const { code, report } = await checkJson(source);
      expect([code, brief(report, 'field-retyped')]).toEqual([0, []]);

      // An object whose deletion hangs must not get `manage` back.
      const stuck = (await operator.list(namespace)).find(
        ({ metadata }) => metadata.name === 'pool-readers',
      )!;
      await admin.request('PATCH', stuck.path, {
        metadata: { finalizers: ['example.com/hold'], ...policy('skip') },
      });
      await admin.request('DELETE', stuck.path);
      expect((await paste(commandOf('restore'), folder)).code).toBe(1);
      expect((await admin.request('GET', stuck.path)).metadata.annotations[POLICY]).toBe('skip');
    });
  },
);
