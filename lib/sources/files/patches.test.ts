import { describe, expect, it } from 'vitest';
import {
  managedCluster,
  manifest,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../../../test/support/fixtures';
import { checkFiles, yaml } from '../../../test/support/repository';

const STORAGE = 'storage/v1api20230101/StorageAccount';
const base = [resourceGroup(), storageAccount()];
const patch = manifest(STORAGE, 'files', { sku: { name: 'Standard_GRS' } });

describe('a patch that no build applies', () => {
  it.each([
    [
      "Flux's patches",
      {
        'flux.yaml': {
          apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
          kind: 'Kustomization',
          spec: { patches: [{ patch: yaml(patch) }] },
        },
      },
    ],
    ['its similarity to another object', { 'prod/p.yaml': patch }],
    ['$patch', { 'p.yaml': { ...patch, $patch: 'delete', spec: { gone: null } } }],
  ])('that is known by %s misses no field and no owner', async (_, files) => {
    const { code, findings, report } = await checkFiles({ 'base/all.yaml': base, ...files });
    expect([code, findings]).toEqual([0, []]);
    expect(report.resources.filter(({ isPatch }) => isPatch)).toMatchObject([{ name: 'files' }]);
  });

  it('is invalid where nothing shows it to be one', async () => {
    expect((await checkFiles({ 'p.yaml': patch })).findings).toContain(
      'blocker already-invalid spec.owner p.yaml:6',
    );
  });

  it('is checked for its version and for what it sets', async () => {
    const part = manifest('containerservice/v1api20231001/ManagedCluster', 'aks', windowsProfile());
    const { findings } = await checkFiles({ 'a.yaml': managedCluster('v1api20240901'), 'p.yaml': part });
    expect(findings.sort()).toEqual([
      'blocker field-retyped spec.windowsProfile.adminPassword p.yaml:9',
      'blocker version-removed apiVersion p.yaml:1',
    ]);
  });
});
