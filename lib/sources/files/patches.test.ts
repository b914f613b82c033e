import { describe, expect, it } from 'vitest';
import {
  inGroup,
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
const TO_2_8 = ['--from', '2.7', '--target', '2.8'];

describe('a Kustomize patch', () => {
  it.each([
    ['patches', { 'prod/kustomization.yaml': { patches: [{ path: 'p.yaml' }] }, 'prod/p.yaml': patch }],
    [
      'patchesStrategicMerge',
      { 'prod/Kustomization': { patchesStrategicMerge: ['./x/p.yml'] }, 'prod/x/p.yml': patch },
    ],
    ['an inline patch', { 'kustomization.yaml': { patches: [{ patch: yaml(patch) }] } }],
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
  ])('that is known by %s misses no field and no owner, and stands under its base', async (_, files) => {
    const { code, findings, report } = await checkFiles({ 'base/all.yaml': base, ...files });
    expect([code, findings]).toEqual([0, []]);
    const [whole, part] = [undefined, true].map((flag) =>
      report.resources.find(({ name, isPatch }) => name === 'files' && isPatch === flag),
    );
    expect([part!.parent, part!.owner.state]).toEqual([whole!.id, 'found']);
  });

  it('is known by a kustomization above it when it is checked alone, and is invalid without one', async () => {
    const files = { 'kustomization.yaml': { patches: [{ path: 'x/p.yaml' }] }, 'x/p.yaml': patch };
    expect((await checkFiles(files, [], 'x/p.yaml')).code).toBe(0);
    expect((await checkFiles({ 'p.yaml': patch })).findings).toContain(
      'blocker already-invalid spec.owner p.yaml:6',
    );
  });

  it('repeats no finding of its base, whose finding names it, and keeps those that are its own', async () => {
    const part = manifest('containerservice/v1api20231001/ManagedCluster', 'aks', windowsProfile());
    const { findings, report } = await checkFiles({
      'a.yaml': managedCluster('v1api20231001'),
      'p.yaml': part,
    });
    expect(findings.sort()).toEqual([
      'blocker field-retyped spec.windowsProfile.adminPassword p.yaml:9',
      'blocker version-removed apiVersion a.yaml:1',
    ]);
    expect(report.findings.find(({ rule }) => rule === 'version-removed')!.evidence).toContain('p.yaml:1');

    const lagging = await checkFiles({
      'a.yaml': managedCluster('v1api20240901'),
      'p.yaml': { ...part, spec: {} },
    });
    expect(lagging.findings).toEqual(['blocker version-removed apiVersion p.yaml:1']);
  });

  it.each([
    [{ patches: [{ patch: yaml(manifest(STORAGE, 'files', { location: 'westeurope' })) }] }],
    [
      {
        patches: [
          {
            target: { kind: 'StorageAccount' },
            patch: '- { op: add, path: /spec/location, value: westeurope }',
          },
        ],
      },
    ],
    [{ replacements: [{ targets: [{ select: { name: 'files' }, fieldPaths: ['spec.location'] }] }] }],
  ])('may supply what its base leaves out: %#', async (kustomization) => {
    const bare = storageAccount('files', { location: undefined });
    const files = { 'a.yaml': JSON.stringify(bare) };
    expect((await checkFiles(files)).code).toBe(3);
    expect(await checkFiles({ ...files, 'kustomization.yaml': kustomization })).toMatchObject({
      code: 0,
      findings: [],
    });
  });

  it.each([
    [
      'inline',
      { patch: yaml([{ op: 'add', path: '/spec/windowsProfile/adminPassword', value: 'x' }]) },
      'kustomization.yaml:2',
    ],
    ['in a file', { path: 'ops.yaml' }, 'ops.yaml:1'],
  ])('in JSON form is checked at the version of what it selects, %s', async (_, entry, place) => {
    const { findings } = await checkFiles(
      {
        'a.yaml': managedCluster('v1api20231001'),
        'ops.yaml': yaml([
          { op: 'add', path: '/spec/windowsProfile', value: windowsProfile().windowsProfile },
        ]),
        'kustomization.yaml': { patches: [{ target: { kind: 'ManagedCluster', name: 'a.*' }, ...entry }] },
      },
      TO_2_8,
    );
    expect(findings.filter((finding) => finding.startsWith('blocker'))).toEqual([
      `blocker field-retyped spec.windowsProfile.adminPassword ${place}`,
    ]);
  });

  it.each([
    [{ kind: '(StatefulSet|DaemonSet)' }, 0],
    [{ kind: 'Service' }, 0],
    [{ name: 'files' }, 0],
    [{ kind: 'Storage.*' }, 3],
    [{ group: 'search.azure.com', kind: 'Search.*' }, 0],
    [{ group: 'apimanagement.azure.com', kind: 'Service' }, 3],
  ])('in JSON form is held against an ASO object only if it means one: %j', async (target, expected) => {
    const service = inGroup('apimanagement/v1api20220801/Service', 'api', {
      publisherEmail: 'a@example.org',
      publisherName: 'a',
      sku: { name: 'Basic', capacity: 1 },
    });
    const { code } = await checkFiles({
      'a.yaml': [...base, service],
      'kustomization.yaml': { patches: [{ target, patch: '- { op: add, path: /spec/replicas, value: 2 }' }] },
    });
    expect(code).toBe(expected);
  });
});
