import { describe, expect, it } from 'vitest';
import { checkJson } from '../../../../test/support/command';
import { managedCluster, resourceGroup } from '../../../../test/support/fixtures';
import {
  chartFiles,
  checkRepository,
  fluxKustomization,
  fluxSource,
  helmRelease,
  ORIGIN,
} from '../../../../test/support/gitops';
import { yaml } from '../../../../test/support/repository';

const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const APP = { 'apps/aks.yaml': managedCluster('${VERSION}'), 'apps/rg.yaml': resourceGroup() };
const CHART = chartFiles(
  'charts/aks',
  { 'aks.yaml': yaml(managedCluster(OLD), resourceGroup()).replace(OLD, '{{ .Values.version }}') },
  { version: NEW },
);

const settings = (kind: string, data: object) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name: 'settings', namespace: 'flux-system' },
  [kind === 'Secret' ? 'stringData' : 'data']: data,
});
const withVersion = (version: string, path = './apps') =>
  fluxKustomization('apps', path, { postBuild: { substitute: { VERSION: version } } });
const removedAt = (file: string) => [
  expect.stringMatching(`^blocker version-removed apiVersion ${file}:\\d+$`),
];

describe('a Flux Kustomization', () => {
  it('makes each cluster an environment, with its own variables', async () => {
    const { report, findings } = await checkRepository({
      ...APP,
      'clusters/dev/apps.yaml': withVersion(NEW),
      'clusters/prod/apps.yaml': withVersion(OLD),
    });
    expect(report.sources.map(({ name, verdict }) => [name, verdict])).toEqual([
      ['clusters/dev', 'ready'],
      ['clusters/prod', 'blocked'],
    ]);
    expect(findings).toEqual(removedAt('clusters/prod/apps.yaml'));
  });

  const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] };
  const environments = (top: string) => ({
    [`${top}/prod/apps.yaml`]: fluxKustomization('apps', './apps', { postBuild }),
    [`${top}/prod/settings.yaml`]: settings('ConfigMap', { VERSION: OLD }),
    [`${top}/test/apps.yaml`]: fluxKustomization('apps', './apps', { postBuild }),
    [`${top}/test/settings.yaml`]: settings('ConfigMap', { VERSION: NEW }),
  });
  const remote = (name: string) =>
    fluxKustomization(name, `./envs/${name}`, { kubeConfig: { secretRef: { name } } });
  const other = { 'other/rg.yaml': resourceGroup('other') };
  it.each([
    [
      'whose roots have one name and one folder',
      'bootstrap/prod.yaml',
      {
        ...environments('envs'),
        'bootstrap/prod.yaml': fluxKustomization('root', './envs/prod'),
        'bootstrap/test.yaml': fluxKustomization('root', './envs/test'),
      },
    ],
    [
      'that one cluster deploys to',
      'hub (prod)',
      {
        ...environments('envs'),
        'hub/all.yaml': [fluxKustomization('flux-system', './hub'), remote('prod'), remote('test')],
      },
    ],
    [
      'below a file that they share',
      'envs/prod',
      { ...environments('envs'), ...other, 'envs/other.yaml': fluxKustomization('other', './other') },
    ],
    [
      "where one lists another's file",
      'clusters/prod',
      {
        ...environments('clusters'),
        ...other,
        'clusters/prod/other.yaml': fluxKustomization('other', './other'),
        'clusters/test/kustomization.yaml': { resources: ['settings.yaml', '../prod/apps.yaml'] },
      },
    ],
  ])('keeps environments apart %s', async (_, source, files) => {
    const { report, findings } = await checkRepository({ ...APP, ...files });
    const blocked = report.sources.filter(({ verdict }) => verdict === 'blocked').map(({ name }) => name);
    expect([blocked, findings]).toEqual([[source], removedAt('\\w+/prod/settings.yaml')]);
  });

  it('takes a release that names no source for a patch', async () => {
    const patch = { ...helmRelease('aks', './absent'), spec: { chart: { spec: { version: '1.2.3' } } } };
    const { gaps } = await checkRepository({ ...other, 'apps/unused.yaml': patch });
    expect(gaps).toEqual([]);
  });

  it('hides no manifest that only a Secret or a switched-off template holds', async () => {
    const { findings } = await checkRepository({
      'set/kustomization.yaml': { secretGenerator: [{ name: 'set', files: ['aks.yaml'] }] },
      'set/aks.yaml': [resourceGroup(), managedCluster(OLD)],
      ...chartFiles('chart', { 'a.yaml': '{{ if .Values.aks }}{{ .Files.Get "files/aks.yaml" }}{{ end }}' }),
      'chart/files/aks.yaml': managedCluster(OLD),
    });
    expect(findings.toSorted()).toEqual([
      ...removedAt('set/aks.yaml'),
      expect.stringMatching(/^warning version-referenced .* chart\/files\/aks.yaml:/),
    ]);
  });

  it('leaves unread what a FluxInstance takes from another repository', async () => {
    const instance = (name: string, url: string) => ({
      apiVersion: 'fluxcd.controlplane.io/v1',
      kind: 'FluxInstance',
      metadata: { name },
      spec: { sync: { kind: 'GitRepository', url, path: 'other' } },
    });
    const url = 'https://git.example.test/others/fleet';
    const { report } = await checkRepository({
      ...other,
      'a.yaml': [instance('a', ORIGIN), instance('b', url)],
    });
    expect(report.gaps.map(({ reason, subject }) => [reason, subject])).toEqual([['unread-source', url]]);
  });

  it('is followed as its parent renders it', async () => {
    const patch = yaml([{ op: 'replace', path: '/spec/path', value: './apps' }]);
    const { findings, gaps } = await checkRepository(
      {
        ...APP,
        'teams/apps.yaml': withVersion(OLD, './absent'),
        'clusters/prod/teams.yaml': fluxKustomization('teams', './teams', {
          patches: [{ target: { kind: 'Kustomization' }, patch }],
        }),
      },
      [],
      'clusters/prod',
    );
    expect([findings, gaps]).toEqual([removedAt('teams/apps.yaml'), []]);
  });

  it('takes variables from a ConfigMap that another one deploys', async () => {
    const { findings } = await checkRepository({
      ...APP,
      'settings/all.yaml': settings('ConfigMap', { VERSION: OLD }),
      'clusters/prod/all.yaml': [
        fluxKustomization('apps', './apps', { postBuild }),
        fluxKustomization('settings', './settings'),
      ],
    });
    expect(findings).toEqual(removedAt('settings/all.yaml'));
  });

  it.each([
    ['a Secret', settings('Secret', { VERSION: NEW })],
    ['ConfigMap', settings('ConfigMap', { VERSION: 'ENC[AES256_GCM,data:abc,type:str]' })],
    ['no file', settings('Service', {})],
  ])('is not ready on a version from %s that is secret or absent', async (_, object) => {
    const postBuild = {
      substituteFrom: [{ kind: object.kind.replace('Service', 'ConfigMap'), name: 'settings' }],
    };
    const { code } = await checkRepository({
      'apps/aks.yaml': [managedCluster(`\${VERSION:=${NEW}}`), resourceGroup()],
      'clusters/prod/all.yaml': [fluxKustomization('apps', './apps', { postBuild }), object],
    });
    expect(code).toBe(2);
  });

  it('puts resources in its targetNamespace before they are validated', async () => {
    const { code, report } = await checkRepository({
      'apps/rg.yaml': resourceGroup('rg', { namespace: 'NAMESPACE' }),
      'clusters/prod/apps.yaml': fluxKustomization('apps', './apps', { targetNamespace: 'team-a' }),
    });
    expect([code, report.resources.map(({ namespace }) => namespace)]).toEqual([0, ['team-a']]);
  });

  it.each([
    [ORIGIN.replace('https://', 'ssh://git@'), 3, []],
    ['https://git.example.test/others/apps', 2, ['unread-source https://git.example.test/others/apps']],
  ])('of the source %s is read only if that is this repository', async (url, code, gaps) => {
    const sourceRef = { kind: 'GitRepository', name: 'other' };
    const files = {
      'apps/aks.yaml': managedCluster(OLD),
      'clusters/prod/all.yaml': [
        fluxSource('GitRepository', 'other', url),
        ...['a', 'b'].map((name) => fluxKustomization(name, './apps', { sourceRef })),
      ],
    };
    expect(await checkRepository(files, [], 'clusters/prod')).toMatchObject({ code, gaps });
  });

  it('with a kubeConfig deploys to an environment of its own', async () => {
    const kubeConfig = { secretRef: { name: 'spoke' } };
    const { report } = await checkRepository({
      'apps/aks.yaml': managedCluster(OLD),
      'clusters/hub/all.yaml': [resourceGroup(), fluxKustomization('apps', './apps', { kubeConfig })],
    });
    expect(report.sources.map(({ name, verdict }) => [name, verdict])).toEqual([
      ['clusters/hub', 'ready'],
      ['clusters/hub (spoke)', 'blocked'],
    ]);
  });

  it('in a cycle is built once, and that is said', async () => {
    const { findings, report } = await checkRepository({
      'clusters/prod/a.yaml': fluxKustomization('a', './a'),
      'a/b.yaml': fluxKustomization('b', './b'),
      'b/all.yaml': [managedCluster(OLD), fluxKustomization('a', './a')],
    });
    expect(findings).toEqual(removedAt('b/all.yaml'));
    expect(report.sources[0].notices.join()).toContain('deploy each other in a cycle');
  });

  it.each([
    ['./absent', 'absent does not exist'],
    ['../outside', 'leads out of the repository'],
  ])('with the path %s is a gap, and the rest is checked', async (path, cause) => {
    const files = { ...APP, 'clusters/prod/all.yaml': [fluxKustomization('bad', path), withVersion(OLD)] };
    const { findings, gaps, messages } = await checkRepository(files);
    expect([findings, gaps]).toEqual([
      removedAt('clusters/prod/all.yaml'),
      ['build-failed clusters/prod/all.yaml:1'],
    ]);
    expect(messages).toContain(cause);
  });

  it.each([withVersion(NEW), helmRelease('aks', './charts/aks')])(
    'or a HelmRelease on standard input withholds ready',
    async (object) => {
      const { code, report } = await checkJson(['-'], yaml(resourceGroup(), object));
      expect([code, report.gaps.map(({ reason }) => reason)]).toEqual([2, ['unread-source']]);
    },
  );
});

describe('a HelmRelease', () => {
  const check = (spec: object, others: object[] = [], chartSpec = {}, files = {}) =>
    checkRepository({
      ...CHART,
      ...files,
      'clusters/prod/aks.yaml': helmRelease('aks', './charts/aks', spec, chartSpec),
      'clusters/prod/others.yaml': [settings('Service', {}), ...others],
    });
  const valuesFrom = [{ kind: 'ConfigMap', name: 'settings' }];
  const configMap = settings('ConfigMap', { 'values.yaml': `version: ${OLD}\n`, one: OLD });

  it('takes values, then valuesFrom, then the defaults', async () => {
    expect((await check({})).code).toBe(0);
    expect((await check({ values: { version: OLD } })).findings).toEqual(removedAt('clusters/prod/aks.yaml'));
    expect((await check({ valuesFrom }, [configMap])).findings).toEqual(
      removedAt('clusters/prod/others.yaml'),
    );
    expect((await check({ valuesFrom, values: { version: NEW } }, [configMap])).code).toBe(0);
  });

  it('lets a targetPath beat its values', async () => {
    const spec = {
      valuesFrom: [{ ...valuesFrom[0], valuesKey: 'one', targetPath: 'version' }],
      values: { version: NEW },
    };
    expect((await check(spec, [configMap])).findings).toEqual(removedAt('clusters/prod/others.yaml'));
  });

  it('takes valuesFiles from the top of the repository', async () => {
    const { findings } = await check(
      {},
      [],
      { valuesFiles: ['prod.yaml'] },
      { 'prod.yaml': { version: OLD } },
    );
    expect(findings).toEqual(removedAt('prod.yaml'));
  });

  it('is not ready on values from a Secret, which are not read', async () => {
    const secret = settings('Secret', { 'values.yaml': `version: ${OLD}` });
    const { code, gaps } = await check({ valuesFrom: [{ kind: 'Secret', name: 'settings' }] }, [secret]);
    expect([code, gaps]).toEqual([2, ['unread-source Secret flux-system/settings']]);
  });

  it('applies its post-renderers', async () => {
    const patch = yaml([{ op: 'replace', path: '/apiVersion', value: `containerservice.azure.com/${OLD}` }]);
    const postRenderers = [{ kustomize: { patches: [{ target: { kind: 'ManagedCluster' }, patch }] } }];
    expect((await check({ postRenderers })).findings).toEqual(removedAt('clusters/prod/aks.yaml'));
  });

  it("of ASO's own chart gives each environment its installed release", async () => {
    const url = 'https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts';
    const sourceRef = { kind: 'HelmRepository', name: 'aso' };
    const pinned = (version: string) => [
      resourceGroup(),
      fluxSource('HelmRepository', 'aso', url),
      helmRelease('aso', 'azure-service-operator', {}, { sourceRef, version }),
    ];
    const { report } = await checkRepository({
      'clusters/dev/all.yaml': pinned('2.19.0'),
      'clusters/prod/all.yaml': pinned('2.17.0'),
    });
    expect(report.gaps).toEqual([]);
    expect(report.sources.map((source) => JSON.stringify(source).match(/v2\.1[79]\.0/)![0])).toEqual([
      'v2.19.0',
      'v2.17.0',
    ]);
  });
});
