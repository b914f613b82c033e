import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { checkJson, command, planJson, unwrapped } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { asoLabels, crdOf, rebuiltCrd } from '../support/crds';
import { inGroup, manifest, operatorDeployment, PASSWORD, resourceGroup } from '../support/fixtures';
import { eventually } from '../support/loopback';
import { brief, briefGaps, named } from '../support/reports';
import { scratchFile } from '../support/scratch';
import { startWebhook } from '../support/webhook';

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
  await plane.admin.createNamespace('aso');
});
beforeEach(async () => void (await plane.admin.installOperator()));
const removeDeployments = () =>
  Promise.all(
    ['default', 'aso'].map((name) =>
      plane.admin.request('DELETE', `/apis/apps/v1/namespaces/${name}/deployments`),
    ),
  );
afterEach(() => Promise.all([plane.removeCrds(), removeDeployments()]));
afterAll(() => plane.stop());

const check = (...args: string[]) => checkJson(['--kubeconfig', plane.kubeconfig(), ...args]);

function looseCrd(group: string, kind: string, version: string, labels = {}) {
  return crdOf(group, kind, [[version, { type: 'object', values: {} }]], version, labels);
}

describe('recognising ASO', () => {
  it('says plainly that there is none, whatever else ends in azure.com', async () => {
    await plane.admin.installCrds([
      looseCrd('karpenter.azure.com', 'Node', 'v1beta1'),
      looseCrd('clusterconfig.azure.com', 'FluxConfig', 'v1alpha1'),
    ]);
    const { code, stdout } = await command(['check', '--kubeconfig', plane.kubeconfig()]);
    expect(code).toBe(2);
    expect(unwrapped(stdout)).toContain('Azure Service Operator v2 is not installed here');
  });

  it("shows the objects of a fork's kind, masked, and blocks the way to upstream's next release", async () => {
    await plane.admin.installCrds([
      looseCrd(
        'redhatopenshift.azure.com',
        'HcpCluster',
        'v1api20240610',
        asoLabels('v2.13.0-hcpclusters.9'),
      ),
    ]);
    await plane.admin.create(
      manifest('redhatopenshift/v1api20240610/HcpCluster', 'hcp', { pullSecret: PASSWORD }),
    );
    const { code, report, stdout } = await check();
    expect([code, brief(report)]).toEqual([3, ['blocker kind-removed v2.14.0 kind']]);
    expect([named(report, 'hcp').kind, report.sources[0].operators[0].installed]).toEqual([
      'HcpCluster',
      'v2.13.0',
    ]);
    expect(stdout).not.toContain(PASSWORD);
  });

  it("trusts the image over the CRDs' labels, and shows that they disagree", async () => {
    const deployment = operatorDeployment('default', 'aso:v2.8.0@sha256:0123');
    await plane.admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.7.0')]);
    await removeDeployments();
    await plane.admin.create(deployment);
    const { code, report } = await check();
    expect([code, report.sources[0].operators[0].installed, brief(report)]).toEqual([
      0,
      'v2.8.0',
      ['warning release-skew null null'],
    ]);
  });

  it('knows a beta, which has no labels, by its webhook Service', async () => {
    const crd = looseCrd('example.azure.com', 'Widget', 'v1beta20200601');
    const service = { name: 'azureserviceoperator-webhook-service', namespace: 'default' };
    // With one version, the API server never calls it.
    crd.spec.conversion = {
      strategy: 'Webhook',
      webhook: { clientConfig: { service }, conversionReviewVersions: ['v1'] },
    };
    await plane.admin.installCrds([crd]);
    expect(briefGaps((await check()).report)).toEqual([
      'unknown-kind widgets.example.azure.com',
      'installed-unknown the installed release',
    ]);
  });
});

describe("the operator's Deployment", () => {
  beforeEach(async () => {
    await plane.admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.7.0')]);
    await removeDeployments();
  });

  function create(name: string, image: string, labels = {}, container = {}) {
    const deployment = operatorDeployment('aso', image, labels, container);
    return plane.admin.create({ ...deployment, metadata: { ...deployment.metadata, name } });
  }

  it('is needed for ready, also in a snapshot and a plan, unless --from names the release', async () => {
    await create('capz-controller-manager', 'cluster-api-azure-controller:v2.7.0');
    await create('azure-service-operator-exporter', 'exporter:v2.7.0', {}, { name: 'exporter' });
    const cluster = ['--kubeconfig', plane.kubeconfig()];
    const snapshot = ['--snapshot', scratchFile((await command(['snapshot', ...cluster])).stdout)];
    for (const source of [cluster, snapshot]) {
      const { code, report } = await checkJson(source);
      expect([code, report.gaps]).toMatchObject([
        2,
        [{ reason: 'operator-not-found', message: expect.stringContaining('--from v2.7.0') }],
      ]);
      expect((await planJson(source)).plan).toMatchObject({ verdict: 'incomplete', gaps: report.gaps });
      expect((await checkJson([...source, '--from', 'v2.7.0'])).code).toBe(0);
    }
  });

  it.each([
    ['its label', 'mirror.example/aso:v2.8.0', { 'app.kubernetes.io/name': 'azure-service-operator' }, {}],
    ['an early label', 'mirror.example/aso:v2.8.0', { app: 'azure-service-operator-v2' }, {}],
    ['its image', 'mirror.example:5000/k8s/azureserviceoperator:v2.8.0', {}, { name: 'aso' }],
    ["a fork's image", 'mirror.example/azure-service-operator-rhel9:v2.8.0', {}, {}],
  ])('is found under another name by %s, and verify uses that name', async (_, image, labels, container) => {
    await create('platform-aso', image, labels, container);
    const { code, report } = await check();
    expect([code, report.sources[0].operators[0].installed]).toEqual([0, 'v2.8.0']);
    const { stdout } = await command(['verify', '--kubeconfig', plane.kubeconfig(), '--target', '2.9']);
    expect(stdout).toContain('aso/platform-aso');
  });
});

describe('a dead conversion webhook', () => {
  const registry = (name: string) =>
    inGroup('containerregistry/v1api20210901/Registry', name, { sku: { name: 'Basic' } });

  /** Stores one registry, upgrades to a release with a new storage version, perhaps stores another, and kills the webhook. */
  async function upgradeThenKillWebhook(writesAfterUpgrade: boolean) {
    const { admin } = plane;
    const webhook = await startWebhook();
    await admin.installCrds(
      ['containerregistry/Registry', 'resources/ResourceGroup'].map((type) =>
        webhook.attach(rebuiltCrd(type, 'v2.7.0')),
      ),
    );
    await Promise.all([registry('older'), resourceGroup()].map(admin.create));
    await admin.updateCrd(webhook.attach(rebuiltCrd('containerregistry/Registry', 'v2.15.0')));
    await eventually(() =>
      admin.request('GET', '/apis/containerregistry.azure.com/v1api20230701storage/registries'),
    );
    if (writesAfterUpgrade) await admin.create(registry('newer'));
    await webhook.stop();

    // A change to the CRD empties the API server's cache, which could otherwise answer without converting.
    const { metadata, spec } = rebuiltCrd('containerregistry/Registry', 'v2.15.0');
    await admin.request('PATCH', `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${metadata.name}`, {
      spec: { names: { ...spec.names, shortNames: ['acr'] } },
    });
    await eventually(() =>
      expect(
        admin.request('GET', '/apis/containerregistry.azure.com/v1api20230701storage/registries'),
      ).rejects.toThrow('conversion webhook'),
    );
  }

  afterEach(async () => {
    // Without a webhook, the objects could not be deleted with their CRD.
    const crd = rebuiltCrd('containerregistry/Registry', 'v2.15.0');
    await plane.admin.updateCrd({
      ...crd,
      spec: { ...crd.spec, conversion: { strategy: 'None', webhook: null } },
    });
  });

  it('is a gap when objects are stored under two versions, and the other kinds are still read', async () => {
    await upgradeThenKillWebhook(true);
    const { code, stdout } = await command(['check', '--kubeconfig', plane.kubeconfig()]);
    expect(code).toBe(2);
    expect(unwrapped(stdout)).toMatch(
      /Not checked: registries\.containerregistry\.azure\.com: .*webhook failed \(connection refused\).*\[conversion-webhook\]/,
    );
    expect(stdout).toMatch(/^INCOMPLETE: [^]*UTC: 1 resource\./);
  });

  it('is no obstacle when all objects are still stored under the older version', async () => {
    await upgradeThenKillWebhook(false);
    const { code, report } = await check();
    expect([code, named(report, 'older').version]).toEqual([0, 'v1api20210901']);
  });
});
