import { chmodSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findTool } from '../support/binaries';
import { fromSecret, OPERATOR_NAMESPACE as namespace } from '../support/clusters';
import { checkJson, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { crdOf, rebuiltCrd } from '../support/crds';
import {
  managedCluster,
  manifest,
  operatorDeployment,
  PASSWORD,
  resourceGroup,
  windowsProfile,
} from '../support/fixtures';
import { base64, certificate } from '../support/loopback';
import { briefGaps, named } from '../support/reports';
import { scratchFile, scratchFolder } from '../support/scratch';
import { paste } from '../support/shell';

const SERVICE = 'azureserviceoperator-webhook-service';
const CAPZ = 'infrastructure.cluster.x-k8s.io';
const LOOSE = { type: 'object', values: {} } as const;

const env = [...fromSecret('AZURE_SYNC_PERIOD').env, { name: 'AZURE_CLIENT_SECRET', value: PASSWORD }];
const deployment = operatorDeployment(namespace, 'aso:v2.7.0', {}, { env });

let plane: ControlPlane;
const check = (user: string, ...args: string[]) =>
  checkJson(['--kubeconfig', plane.kubeconfig(user), ...args]);
const findings = async (rule: string) =>
  (await check('admin')).report.findings.filter((finding) => finding.rule === rule);
const applyServerSide = (object: object) =>
  paste(
    `kubectl --kubeconfig ${plane.kubeconfig()} apply --server-side --force-conflicts --field-manager gitops -f ${scratchFile(JSON.stringify(object))}`,
    scratchFolder(),
  );

describe.skipIf(!findTool('kubectl'))("the operator's installation", () => {
  beforeAll(async () => {
    plane = await borrowControlPlane();
    // With one version, the API server never calls the webhook.
    const withService = (group: string, kind: string, version: string) => {
      const crd = crdOf(group, kind, [[version, LOOSE]], version);
      const webhook = {
        clientConfig: { service: { name: SERVICE, namespace } },
        conversionReviewVersions: ['v1'],
      };
      return { ...crd, spec: { ...crd.spec, conversion: { strategy: 'Webhook', webhook } } };
    };
    await plane.admin.installCrds([
      withService('sql.azure.com', 'User', 'v1'),
      withService('azure.microsoft.com', 'KeyVault', 'v1alpha1'),
      rebuiltCrd('containerservice/ManagedCluster', 'v2.7.0'),
      ...['AzureASOManagedControlPlane', 'AzureASOManagedClusterTemplate'].map((kind) =>
        crdOf(CAPZ, kind, [['v1alpha1', LOOSE]], 'v1alpha1'),
      ),
    ]);
    await plane.admin.createNamespace(namespace);
    expect((await applyServerSide(deployment)).code).toBe(0);
  });
  afterAll(() => plane.stop());

  it('tells ASO v1 from v2, though their Services have one name', async () => {
    const { report } = await check('admin');
    expect(briefGaps(report)).toEqual([]);
    expect((await findings('aso-v1-leftovers'))[0].evidence).toContain('keyvaults.azure.microsoft.com');
  });

  it('follows the webhook Service from missing to ready', async () => {
    const trouble = async () =>
      (await findings('webhook-unavailable')).map(({ evidence }) => evidence).join();
    expect(await trouble()).toContain('does not exist');
    await plane.admin.create({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: SERVICE, namespace },
      spec: { ports: [{ port: 443 }] },
    });
    expect(await trouble()).toContain('has no ready endpoint');

    const slice = {
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: { name: 'webhook', namespace, labels: { 'kubernetes.io/service-name': SERVICE } },
      addressType: 'IPv4',
    };
    await plane.admin.create(slice);
    const point = (pod: string, ready: boolean) =>
      plane.admin.request('PATCH', plane.admin.pathOf(slice), {
        endpoints: [
          { addresses: ['192.0.2.1'], conditions: { ready }, targetRef: { kind: 'Pod', name: pod } },
        ],
      });
    await point('azureserviceoperator-controller-manager-1', false);
    expect(await trouble()).toContain('has no ready endpoint');
    await point('another-controller-manager-1', true);
    expect(await trouble()).toContain("not ASO's");
    await point('azureserviceoperator-controller-manager-1', true);
    expect(await trouble()).toBe('');
  });

  it('gives a command that shows one setting of the Secret, and nothing else of it', async () => {
    const stringData = { AZURE_SYNC_PERIOD: '', AZURE_CLIENT_SECRET: PASSWORD };
    await plane.admin.create({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'aso-controller-settings', namespace },
      stringData,
    });
    const [{ commands }] = await findings('sync-period');
    expect((await paste(commands[0], scratchFolder())).stdout).toBe('AZURE_SYNC_PERIOD=""\n');
  });

  it('foresees that the Recreate strategy cannot be applied, and its command mends that', async () => {
    const upgraded = { ...deployment, spec: { ...deployment.spec, strategy: { type: 'Recreate' } } };
    const [{ severity, commands }] = await findings('recreate-strategy');
    expect([severity, (await applyServerSide(upgraded)).stderr]).toEqual([
      'blocker',
      expect.stringContaining('rollingUpdate: Forbidden'),
    ]);
    await paste(commands[0], scratchFolder());
    expect([await findings('recreate-strategy'), (await applyServerSide(upgraded)).code]).toEqual([[], 0]);
  });

  it.each([
    ['applied', 'kustomize.toolkit.fluxcd.io/name', /Flux Kustomization.*spec\.patches/],
    ['created', 'helm.toolkit.fluxcd.io/name', /Flux HelmRelease.*postRenderers/],
    ['applied', 'argocd.argoproj.io/instance', /Argo CD Application/],
  ])(
    'gives the two applies that switch a Deployment that was first %s, with %s',
    async (how, label, place) => {
      const tenant = operatorDeployment('default', 'aso:v2.11.0', { [label]: 'aso' });
      const apply = (strategy?: unknown) =>
        applyServerSide({ ...tenant, spec: { ...tenant.spec, strategy } });
      if (how === 'created') await plane.admin.create(tenant);
      await apply();
      const [{ remedy }] = await findings('recreate-strategy');
      const [explicit, recreate] = [...remedy.matchAll(/ to (\{type: .*?\}), and let/g)].map(([, text]) =>
        load(text),
      );
      const refused = [await apply(recreate), await apply({ type: 'Recreate', rollingUpdate: null })];
      const taken = [await apply(explicit), await apply(recreate)];
      const left = await findings('recreate-strategy');
      await plane.admin.remove(tenant);

      expect(remedy).toMatch(place);
      expect(refused.map(({ stderr }) => stderr.includes('rollingUpdate: Forbidden'))).toEqual([true, true]);
      expect([taken.map(({ stderr }) => stderr), left]).toEqual([['', ''], []]);
    },
  );

  it('reads the CA bundle of the admission webhooks', async () => {
    expect(await findings('webhook-size')).toEqual([]);
    const caBundle = base64((await certificate()).cert.repeat(3));
    await plane.admin.create({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'MutatingWebhookConfiguration',
      metadata: { name: 'azureserviceoperator-mutating-webhook-configuration' },
      webhooks: [
        {
          name: 'default.example.azure.com',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { caBundle, service: { name: SERVICE, namespace } },
        },
      ],
    });
    expect(await findings('webhook-size')).toMatchObject([{ severity: 'warning' }]);
  });

  it('hands asoctl a kubeconfig with the one context', async () => {
    const folder = scratchFolder({
      asoctl: '#!/bin/sh\necho "$@"; kubectl config current-context; kubectl get namespace default -o name\n',
    });
    chmodSync(path.join(folder, 'asoctl'), 0o700);
    const [{ commands }] = await findings('stored-version-removed');
    expect((await paste(commands[0], folder)).stdout).toBe('clean crds\ntest\nnamespace/default\n');
  });

  it('shows the ASO objects inside CAPZ objects under them', async () => {
    const host = (kind: string, name: string, spec: object) =>
      plane.admin.create({
        apiVersion: `${CAPZ}/v1alpha1`,
        kind,
        metadata: { name, namespace: 'default' },
        spec: { ...spec },
      });
    await host('AzureASOManagedControlPlane', 'plane', {
      resources: [
        managedCluster('v1api20231001', windowsProfile(), 'old'),
        managedCluster('v1api20240901', { location: undefined }, 'new'),
      ],
    });
    await host('AzureASOManagedClusterTemplate', 'template', {
      template: { spec: { resources: [resourceGroup('beta', {}, 'v1beta20200601')] } },
    });

    const { report, stdout } = await check('admin');
    const on = (name: string) =>
      report.findings
        .filter(({ resource, severity }) => resource === named(report, name).id && severity === 'blocker')
        .map(({ rule }) => rule);
    expect(['old', 'new', 'beta'].map((name) => [named(report, name).parent, on(name)])).toEqual([
      [named(report, 'plane').id, ['field-retyped', 'version-removed']],
      [named(report, 'plane').id, []],
      [named(report, 'template').id, ['already-invalid']],
    ]);
    expect([named(report, 'old').producer?.name, briefGaps(report)]).toEqual(['plane', []]);
    expect(`${stdout}${(await planJson(['--kubeconfig', plane.kubeconfig()])).stdout}`).not.toContain(
      PASSWORD,
    );
  });

  it('has a gap for an object inside a CAPZ object that it cannot place', async () => {
    const misspelt = {
      ...managedCluster('v1api20231001'),
      apiVersion: 'containerservice.azur.com/v1api20231001',
    };
    const host = {
      apiVersion: `${CAPZ}/v1alpha1`,
      kind: 'AzureASOManagedControlPlane',
      metadata: { name: 'typo', namespace: 'default' },
      spec: { resources: [misspelt] },
    };
    await plane.admin.create(host);
    const { report } = await check('admin');
    await plane.admin.remove(host);
    expect(briefGaps(report)).toEqual(['unknown-kind ManagedCluster.containerservice.azur.com']);
  });

  it('is a gap where it cannot be read', async () => {
    const apiGroups = ['apiextensions.k8s.io', 'sql.azure.com', 'containerservice.azure.com'];
    await plane.admin.grant('reader', [{ apiGroups, resources: ['*'] }]);
    expect(briefGaps((await check('reader')).report).sort()).toEqual([
      `forbidden Service ${namespace}/${SERVICE}`,
      `forbidden azureasomanagedclustertemplates.${CAPZ}`,
      `forbidden azureasomanagedcontrolplanes.${CAPZ}`,
      'forbidden deployments.apps',
    ]);
  });

  it("is a gap where an object names a tenant's operator that cannot be read", async () => {
    await plane.admin.grant('reader', [{ apiGroups: ['apps'], resources: ['deployments'] }], namespace);
    expect(briefGaps((await check('reader')).report)).not.toContain('forbidden deployments.apps');
    const annotations = { 'serviceoperator.azure.com/operator-namespace': 'tenant' };
    await plane.admin.create(manifest('sql/v1/User', 'user', {}, { annotations }));
    expect(briefGaps((await check('reader')).report)).toContain('forbidden deployments.apps');
  });

  it('is read with get and list alone, and without any Secret', async () => {
    await check('auditee');
    const events = plane.auditEvents('auditee');
    expect([...new Set(events.map(({ verb }) => verb))].sort()).toEqual(['get', 'list']);
    expect(events.map(({ objectRef }) => objectRef?.resource)).toContain('endpointslices');
    expect(events.filter(({ requestURI }) => /secret|configmap/i.test(requestURI))).toEqual([]);
  });
});
