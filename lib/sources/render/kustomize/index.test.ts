import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  managedCluster,
  manifest,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../../../../test/support/fixtures';
import { chartFiles, checkRepository, repositoryOf } from '../../../../test/support/gitops';
import { checkFolder, yaml } from '../../../../test/support/repository';
import { scratchFolder } from '../../../../test/support/scratch';
import { template } from '../../../../test/support/template-operator';

const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const AKS = { kind: 'ManagedCluster' };
const TO_2_8 = ['--from', '2.7', '--target', '2.8'];
const REMOTE = 'https://git.example.test/others/monitoring.git//base?ref=v1';

const baseOf = (...objects: object[]) => ({
  'base/kustomization.yaml': { resources: ['all.yaml'] },
  'base/all.yaml': [...objects, resourceGroup()],
});
const overlay = (name: string, fields = {}) => ({
  [`${name}/kustomization.yaml`]: { resources: ['../base'], ...fields },
});
const verdicts = ({ report }: Awaited<ReturnType<typeof checkRepository>>) =>
  report.sources.map(({ name, verdict }) => `${name} ${verdict}`);

describe('an overlay', () => {
  it('is an environment with its own verdict, and its base is none', async () => {
    const move = [{ op: 'replace', path: '/apiVersion', value: `containerservice.azure.com/${NEW}` }];
    const checked = await checkRepository({
      ...baseOf(managedCluster(OLD)),
      ...overlay('dev', { patches: [{ target: AKS, patch: yaml(move) }] }),
      ...overlay('prod'),
    });
    expect(verdicts(checked)).toEqual(['dev ready', 'prod blocked']);
    expect(checked.findings).toEqual(['blocker version-removed apiVersion base/all.yaml:1']);
  });

  it.each(['prod', 'prod/kustomization.yaml', 'prod/p.yaml'])(
    'is built whole if %s is named',
    async (named) => {
      const patch = manifest(`containerservice/${OLD}/ManagedCluster`, 'aks', { dnsPrefix: 'a' });
      const files = {
        ...baseOf(managedCluster(OLD)),
        ...overlay('prod', { patches: [{ path: 'p.yaml' }] }),
        'prod/p.yaml': patch,
      };
      const { findings, gaps } = await checkRepository(files, [], named);
      expect([findings, gaps]).toEqual([['blocker version-removed apiVersion base/all.yaml:1'], []]);
    },
  );

  it('mends what its base lacks or has wrong, which alone would block', async () => {
    const base = baseOf(storageAccount('files', { location: undefined }, { namespace: 'NAMESPACE' }));
    const files = {
      'base/all.yaml': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: base['base/all.yaml'] }),
    };
    const patch = yaml([{ op: 'add', path: '/spec/location', value: 'westeurope' }]);
    const mending = overlay('prod', { namespace: 'prod', patches: [{ target: { name: 'files' }, patch }] });
    expect((await checkRepository({ ...base, ...files })).code).toBe(3);
    expect(await checkRepository({ ...base, ...files, ...mending })).toMatchObject({ code: 0, findings: [] });
  });

  it("declares a Template's parameter", async () => {
    const patch = yaml([{ op: 'add', path: '/spec/parameters', value: [{ name: 'x' }] }]);
    const base = baseOf(template('a: {{ .parameters.x }}'));
    const declaring = overlay('prod', { patches: [{ target: { kind: 'Template' }, patch }] });
    expect((await checkRepository(base)).findings.join()).toContain('missing-key');
    expect((await checkRepository({ ...base, ...declaring })).findings.join()).not.toContain('missing-key');
  });

  const merge = manifest(`containerservice/${OLD}/ManagedCluster`, 'aks', windowsProfile('x'));
  const operations = [{ op: 'add', path: '/spec/windowsProfile', value: windowsProfile('x').windowsProfile }];
  const replacement = {
    source: { kind: 'ResourceGroup', fieldPath: 'spec.location' },
    targets: [{ select: AKS, fieldPaths: ['spec.windowsProfile.adminPassword'], options: { create: true } }],
  };
  it.each([
    ['a file', { patches: [{ path: 'merge.yaml' }] }, 'prod/merge.yaml:9'],
    ['an inline text', { patches: [{ patch: yaml(merge) }] }, 'prod/kustomization.yaml:13'],
    ['patchesStrategicMerge', { patchesStrategicMerge: ['merge.yaml'] }, 'prod/merge.yaml:9'],
    ['a JSON patch', { patches: [{ target: AKS, path: 'json.yaml' }] }, 'prod/json.yaml:5'],
    [
      'patchesJson6902',
      { patchesJson6902: [{ target: { ...AKS, name: 'aks' }, path: 'json.yaml' }] },
      'prod/json.yaml:5',
    ],
    [
      'a label selector',
      { patches: [{ target: { labelSelector: 'a=b' }, path: 'json.yaml' }] },
      'prod/json.yaml:5',
    ],
    ['a component', { components: ['../part'] }, 'part/merge.yaml:9'],
    ['a replacement', { replacements: [replacement] }, 'prod/kustomization.yaml:4'],
    ['a built-in transformer', { transformers: ['transformer.yaml'] }, 'prod/merge.yaml:9'],
  ])('that breaks a field by %s has the finding there', async (name, fields, place) => {
    const used = JSON.stringify(fields);
    const others = {
      'prod/merge.yaml': merge,
      'prod/json.yaml': yaml(operations),
      'prod/transformer.yaml': {
        apiVersion: 'builtin',
        kind: 'PatchTransformer',
        metadata: { name: 'a' },
        path: 'merge.yaml',
      },
      'part/kustomization.yaml': {
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        patches: [{ path: 'merge.yaml' }],
      },
      'part/merge.yaml': merge,
    };
    const isUsed = ([file]: [string, unknown]) =>
      file.startsWith('part/')
        ? name === 'a component'
        : used.includes(file.slice(5)) || place.startsWith(file);
    const { findings, gaps } = await checkRepository(
      {
        ...baseOf(managedCluster(OLD, {}, 'aks', { labels: { a: 'b' } })),
        ...overlay('prod', fields),
        ...Object.fromEntries(Object.entries(others).filter(isUsed)),
      },
      TO_2_8,
    );
    expect(gaps).toEqual([]);
    expect(findings.filter((own) => own.includes('field-retyped'))).toEqual([
      `blocker field-retyped spec.windowsProfile.adminPassword ${place}`,
    ]);
  });

  it('inflates a chart of helmCharts, and finds the version in its values', async () => {
    const text = yaml(managedCluster(OLD)).replace(OLD, '{{ .Values.version }}');
    const { findings, gaps } = await checkRepository({
      ...chartFiles('prod/charts/aks', { 'aks.yaml': text }, { version: NEW }),
      'prod/kustomization.yaml': {
        helmCharts: [{ name: 'aks', releaseName: 'a', valuesInline: { version: OLD } }],
      },
    });
    expect([findings, gaps]).toEqual([['blocker version-removed apiVersion prod/kustomization.yaml:5'], []]);
  });
});

describe('a remote base', () => {
  const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'theirs' } };
  it.each([
    ['a patch', { patches: [{ patch: yaml({ ...deployment, spec: { replicas: 2 } }) }] }],
    ['a deletion', { patchesStrategicMerge: [yaml({ ...deployment, $patch: 'delete' })] }],
    ['replicas', { replicas: [{ name: 'theirs', count: 2 }] }],
    [
      'a replacement',
      { replacements: [{ source: { kind: 'Deployment', name: 'theirs' }, targets: [{ select: AKS }] }] },
    ],
    ['a generator', { configMapGenerator: [{ name: 'theirs', behavior: 'merge', literals: ['a=b'] }] }],
  ])('is left out, and the rest is checked though %s has lost its target', async (_, fields) => {
    const { findings, gaps } = await checkRepository({
      ...baseOf(managedCluster(OLD)),
      ...overlay('prod', { resources: ['../base', REMOTE], ...fields }),
    });
    expect(findings).toEqual(['blocker version-removed apiVersion base/all.yaml:1']);
    expect(gaps).toEqual(['unread-source https://git.example.test/others/monitoring.git']);
  });

  it("that is ASO's own release is no gap, and gives the installed version", async () => {
    const url =
      'https://github.com/Azure/azure-service-operator/releases/download/v2.14.0/azureserviceoperator_v2.14.0.yaml';
    const { code, report } = await checkRepository({
      ...baseOf(),
      ...overlay('prod', { resources: ['../base', url] }),
    });
    expect(code).toBe(0);
    expect(JSON.stringify(report.sources[0])).toContain('v2.14.0');
  });
});

describe('what cannot be built', () => {
  const healthy = { ...baseOf(managedCluster(OLD)), ...overlay('prod') };
  const FOUND = ['blocker version-removed apiVersion base/all.yaml:1'];

  it.each([
    [{ resources: ['../absent'] }, 'absent does not exist'],
    [{ resources: ['absent.yaml'] }, 'bad/absent.yaml does not exist'],
    [{ resources: ['../../outside'] }, 'leads out of the repository'],
    [{ resources: ['/etc/hostname'] }, 'leads out of the repository'],
    [{ resources: ['../bad'] }, 'It closes a cycle'],
    [{ resources: ['../base', '../base/all.yaml'] }, 'an object is defined twice'],
    [
      { resources: ['../base'], patches: [{ patch: yaml(resourceGroup('other')) }] },
      'a patch matches no object',
    ],
    [{ resources: ['../base'], resourses: [] }, 'has an unknown field'],
  ])('is a gap with its cause, and the rest is checked: %j', async (fields, cause) => {
    const { findings, gaps, messages } = await checkRepository({
      ...healthy,
      'bad/kustomization.yaml': fields,
    });
    expect(gaps).toEqual([expect.stringMatching(/^build-failed bad/)]);
    expect(messages).toContain(cause);
    expect(findings).toEqual(expect.arrayContaining(FOUND));
  });

  it('includes a link out of the repository, whose file is not read', async () => {
    const outside = scratchFolder({ 'a.yaml': yaml(resourceGroup('outside')) });
    const folder = repositoryOf({
      ...baseOf(),
      ...overlay('prod', { resources: ['../base', '../link/a.yaml'] }),
    });
    symlinkSync(outside, path.join(folder, 'link'));
    const { code, messages, report } = await checkFolder(folder, [], 'prod');
    expect([code, report.resources.map(({ name }) => name)]).toEqual([2, ['rg']]);
    expect(messages).toContain('leads out of the repository');
  });

  it('never counts as ready', async () => {
    const files = { ...baseOf(), ...overlay('prod'), ...overlay('bad', { namespace: ['a'] }) };
    expect(verdicts(await checkRepository(files))).toEqual(['bad incomplete', 'prod ready']);
  });
});
