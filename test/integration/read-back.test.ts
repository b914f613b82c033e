import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { groupBy } from '../../lib/model/util/collections';
import { checkJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { managedCluster, manifest } from '../support/fixtures';
import { withUsedSchemas } from '../support/light-crds';
import { brief, named } from '../support/reports';
import { conformanceCases, hasReferenceData, realCrds } from '../support/upstream';
import { startWebhook } from '../support/webhook';

describe.skipIf(!hasReferenceData)("objects read back from a cluster with upstream's CRDs", () => {
  let plane: ControlPlane;
  let webhook: Awaited<ReturnType<typeof startWebhook>>;
  beforeAll(async () => {
    [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
    await plane.admin.installOperator();
  });
  afterEach(() => plane.removeCrds());
  afterAll(() => Promise.all([plane.stop(), webhook.stop()]));

  const cases = conformanceCases().filter(({ from }) => !from.startsWith('v2.0.0'));

  it.each([...groupBy(cases, ({ from }) => from)])(
    'block exactly where the API server rejects, from %s',
    async (from, batch) => {
      const manifests = batch.map((each) => each.manifest);
      await plane.admin.installCrds(realCrds(from, manifests).map(withUsedSchemas).map(webhook.attach));
      await Promise.all(manifests.map(plane.admin.create));

      const { report } = await checkJson(['--kubeconfig', plane.kubeconfig(), '--target', batch[0].to]);

      expect(report.sources[0].operators[0].installed).toBe(from);
      expect(report.gaps).toEqual([]);
      const verdicts = manifests.map(({ metadata: { name } }) => {
        const { id, version } = named(report, name);
        return {
          name,
          version,
          blocked: report.findings.some((f) => f.resource === id && f.severity === 'blocker'),
        };
      });
      expect(verdicts).toEqual(
        batch.map(({ manifest: { metadata, apiVersion }, rejected }) => ({
          name: metadata.name,
          version: apiVersion.split('/')[1],
          blocked: rejected,
        })),
      );
    },
  );

  it('are checked by the version written, not by the one that kubectl shows', async () => {
    const surviving = managedCluster('v1api20240901');
    await plane.admin.installCrds(realCrds('v2.15.0', [surviving]).map(webhook.attach));
    await plane.admin.create(surviving);

    // kubectl asks for the group's preferred version, which 2.16 removes.
    const { preferredVersion } = await plane.admin.request('GET', '/apis/containerservice.azure.com');
    const shown = await plane.admin.request(
      'GET',
      plane.admin.pathOf({ ...surviving, apiVersion: preferredVersion.groupVersion }),
    );
    expect(shown.apiVersion).toBe('containerservice.azure.com/v1api20210501');

    const { code, report } = await checkJson(['--kubeconfig', plane.kubeconfig()]);
    expect([code, named(report, 'aks').version, brief(report)]).toEqual([0, 'v1api20240901', []]);

    // An unpinned write really does switch the object over.
    await plane.admin.request('PATCH', plane.admin.pathOf(shown), {
      metadata: { annotations: { touched: 'yes' } },
    });
    const after = await checkJson(['--kubeconfig', plane.kubeconfig()]);
    expect(brief(after.report)).toEqual([
      'blocker version-removed v2.16.0 spec.originalVersion',
      'info version-mismatch null apiVersion',
    ]);
  });

  it('are unpacked from their property bags', async () => {
    const keyVaultProperties = { keyIdentifier: 'key-1', keyVaultArmId: 'vault-1' };
    const workspace = manifest('machinelearningservices/v1api20210701/Workspace', 'ml', {
      owner: { name: 'rg' },
      encryption: { keyVaultProperties },
    });
    await plane.admin.installCrds(realCrds('v2.15.0', [workspace]).map(webhook.attach));
    await plane.admin.create(workspace);

    const hub = 'machinelearningservices.azure.com/v1api20240401storage';
    const stored = await plane.admin.request('GET', plane.admin.pathOf({ ...workspace, apiVersion: hub }));
    expect(stored.spec.encryption.keyVaultProperties.$propertyBag).toEqual({ KeyVaultArmId: 'vault-1' });

    const { report } = await checkJson(['--kubeconfig', plane.kubeconfig(), '--target', '2.16']);
    expect(brief(report)).toEqual([
      'blocker field-required v2.16.0 spec.encryption.keyVaultProperties.keyVaultArmReference',
    ]);
  });
});
