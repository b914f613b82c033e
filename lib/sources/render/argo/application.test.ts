import { mkdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  AKS_CHART,
  application,
  ASO_CHART,
  checkApps,
  CURRENT,
  REMOVED,
  UPGRADE,
} from '../../../../test/support/argo';
import '../../../../test/support/build-tools';
import { checkJson } from '../../../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup } from '../../../../test/support/fixtures';
import { chartFiles, git, ORIGIN, repositoryOf } from '../../../../test/support/gitops';
import { checkFolder, yaml } from '../../../../test/support/repository';
import { scratchFile } from '../../../../test/support/scratch';

const group = (name: string) => ({ ...resourceGroup(), metadata: { name } });
const aks = (name: string, helm: object) => application(name, { path: 'charts/aks', helm });

describe('a directory', () => {
  const files = {
    'plain/a.yaml': group('a'),
    'plain/b.json': JSON.stringify(resourceGroup('b')),
    'plain/skipped.yaml': `# +argocd:skip-file-rendering\n${yaml(group('skipped'))}`,
    'plain/notes.yaml': 'not: [a manifest',
    'plain/deep/c.yml': group('c'),
    'plain/deep/ignored.yaml': group('ignored'),
    '.gitignore': 'ignored.yaml',
  };

  it.each([
    [{}, ['default/b', 'team/a']],
    [{ recurse: true }, ['default/b', 'team/a', 'team/c']],
    [{ recurse: true, include: '*.{yml,json}', exclude: 'b.*' }, ['team/c']],
  ])('is read as with %j', async (directory, expected) => {
    const { deployed, gaps } = await checkApps({
      ...files,
      'apps/a.yaml': application('a', { path: 'plain', directory }),
    });
    expect([deployed, gaps]).toEqual([expected, []]);
  });

  it('is not taken for empty where it may be a submodule', async () => {
    const folder = repositoryOf({ 'apps/a.yaml': [application('a', { path: 'module' }), group('a')] });
    mkdirSync(`${folder}/module`);
    expect((await checkFolder(folder, UPGRADE)).messages).toContain('git submodule update --init');
  });

  it('is still checked beside Jsonnet and a broken manifest', async () => {
    const { deployed, gaps } = await checkApps({
      'apps/a.yaml': application('a', { path: 'plain' }),
      'plain/a.yaml': group('a'),
      'plain/b.jsonnet': '{}',
      'plain/c.yaml': 'apiVersion: [',
    });
    expect([deployed, gaps]).toEqual([
      ['team/a'],
      ['build-failed plain/c.yaml', 'unread-source Jsonnet plain'],
    ]);
  });
});

it('edits the kustomization with its options', async () => {
  const patch = `- op: replace\n  path: /apiVersion\n  value: containerservice.azure.com/${REMOVED}\n`;
  const kustomize = {
    namePrefix: 'new-',
    nameSuffix: '-1',
    namespace: 'moved',
    components: ['../extra', '../absent'],
    ignoreMissingComponents: true,
    commonLabels: { app: '$ARGOCD_APP_NAME' },
    commonAnnotations: { owner: 'team' },
    images: ['mcr.microsoft.com/k8s/azureserviceoperator:v2.17.0'],
    patches: [{ target: { kind: 'ManagedCluster' }, patch }],
  };
  const images = [{ name: 'mcr.microsoft.com/k8s/azureserviceoperator', newTag: 'v2.12.0' }];
  const { deployed, blockers, gaps, report } = await checkApps(
    {
      'apps/a.yaml': application('a', { path: 'base', kustomize }),
      'base/kustomization.yaml': { namePrefix: 'old-', resources: ['aks.yaml'], images },
      'base/aks.yaml': managedCluster(CURRENT),
      'extra/kustomization.yaml': {
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        resources: ['rg.yaml'],
      },
      'extra/rg.yaml': resourceGroup(),
    },
    ['--target', '2.18'],
  );
  expect([deployed, gaps]).toEqual([['moved/new-aks-1', 'moved/new-rg-1'], []]);
  expect(blockers).toEqual([`apps/a.yaml: value: containerservice.azure.com/${REMOVED}`]);
  expect(report.sources.map(({ operators }) => operators[0]?.installed)).toEqual(['v2.17.0']);
});

describe('a chart', () => {
  it('gets each kind of values in its order, and findings point at the one that wins', async () => {
    const { blockers, deployed, gaps } = await checkApps({
      ...AKS_CHART,
      'charts/aks/old.yaml': { api: REMOVED },
      'charts/aks/version.txt': REMOVED,
      'envs/root.yaml': { api: REMOVED },
      'envs/ref.yaml': { api: REMOVED },
      'envs/all/1.yaml': { api: CURRENT },
      'envs/all/2.yaml': { api: REMOVED },
      'apps/files.yaml': [
        aks('near', { valueFiles: ['old.yaml', 'absent.yaml'], ignoreMissingValueFiles: true }),
        aks('root', { valueFiles: ['old.yaml', '/envs/$ARGOCD_APP_NAME.yaml'], releaseName: 'named' }),
        aks('glob', { valueFiles: ['../../envs/all/*.yaml'] }),
        aks('file', { fileParameters: [{ name: 'api', path: 'version.txt' }] }),
        application('ref', [
          { path: 'charts/aks', helm: { valueFiles: ['$v/envs/ref.yaml'] } },
          { ref: 'v' },
        ]),
      ],
      'apps/text.yaml': aks('text', { valueFiles: ['old.yaml'], values: `suffix: ''\napi: ${REMOVED}\n` }),
      'apps/object.yaml': aks('object', { values: 'suffix: -unused', valuesObject: { api: REMOVED } }),
      'apps/set.yaml': aks('set', {
        valuesObject: { api: CURRENT },
        parameters: [
          { name: 'api', value: REMOVED },
          { name: 'list', value: 'a,b' },
        ],
      }),
      'apps/mended.yaml': aks('mended', { valueFiles: ['old.yaml'], valuesObject: { api: CURRENT } }),
    });
    expect(gaps).toEqual([]);
    expect(deployed.join(' ').replaceAll('team/', '')).toBe(
      'file glob mended named near object ref set text',
    );
    expect(blockers).toEqual([
      `apps/object.yaml: api: ${REMOVED}`,
      `apps/set.yaml: value: ${REMOVED}`,
      `apps/text.yaml: api: ${REMOVED}`,
      `charts/aks/old.yaml: api: ${REMOVED}`,
      `charts/aks/version.txt: ${REMOVED}`,
      `envs/all/2.yaml: api: ${REMOVED}`,
      `envs/ref.yaml: api: ${REMOVED}`,
      `envs/root.yaml: api: ${REMOVED}`,
    ]);
  });

  it('takes a file parameter that is too long for an argument', async () => {
    const { deployed, gaps } = await checkApps({
      ...chartFiles('charts/aks', {
        'rg.yaml': yaml(resourceGroup('NAME')).replace('NAME', 'n{{ len .Values.a.b }}'),
      }),
      'charts/aks/long.txt': 'a,b=c\\\n'.repeat(20_000),
      'apps/a.yaml': aks('file', { fileParameters: [{ name: 'a.b', path: 'long.txt' }] }),
    });
    expect([deployed, gaps]).toEqual([['default/n140000'], []]);
  });

  it('takes the overrides in its folder, but for the path', async () => {
    const { blockers, deployed } = await checkApps({
      ...AKS_CHART,
      'charts/aks/.argocd-source.yaml': { path: 'elsewhere', helm: { releaseName: 'all' } },
      'charts/aks/.argocd-source-a.yaml': { helm: { parameters: [{ name: 'api', value: REMOVED }] } },
      'apps/a.yaml': application('a', { path: 'charts/aks' }),
    });
    expect([deployed, blockers]).toEqual([
      ['team/all'],
      [`charts/aks/.argocd-source-a.yaml: value: ${REMOVED}`],
    ]);
  });

  it.each([
    [{ helm: { valueFiles: ['absent.yaml'] } }, 'Its Helm file absent.yaml does not exist'],
    [{ helm: { valueFiles: ['../../../outside.yaml'] } }, 'leads out of the repository'],
    [{ helm: { valueFiles: ['$other/a.yaml'] } }, 'None of its sources has ref: other'],
    [{ helm: { parameters: [{ name: 'a[x]', value: PASSWORD }] } }, 'helm failed'],
    [{ helm: { values: `a: [${PASSWORD}` } }, 'does not parse'],
    [{ helm: { releaseName: 'a' }, directory: { recurse: true } }, 'both helm and directory'],
    [{ path: 'absent' }, 'absent does not exist'],
  ])('fails with %j, and the other source is still checked', async (source, cause) => {
    const { code, deployed, messages, report } = await checkApps({
      ...AKS_CHART,
      'plain/a.yaml': group('a'),
      'apps/a.yaml': application('a', [{ path: 'charts/aks', ...source }, { path: 'plain' }]),
    });
    expect([code, deployed]).toEqual([2, ['team/a']]);
    expect(messages).toContain(cause);
    expect(JSON.stringify(report)).not.toContain(PASSWORD);
  });
});

it('applies the last of two sources that have one object', async () => {
  const { deployed, blockers } = await checkApps({
    'apps/a.yaml': application('a', [{ path: 'one' }, { path: 'two' }]),
    'one/aks.yaml': managedCluster(REMOVED),
    'two/aks.yaml': managedCluster(CURRENT),
  });
  expect([deployed, blockers]).toEqual([['default/aks'], []]);
});

it('follows an app of apps that manages itself, once', async () => {
  const { deployed, gaps, report } = await checkApps(
    {
      'apps/root.yaml': application('root', { path: 'apps' }, { name: 'in-cluster', namespace: 'argocd' }),
      'apps/more.yaml': application('more', { path: 'more' }),
      'more/kustomization.yaml': { resources: ['a.yaml'] },
      'more/a.yaml': application('a', { path: 'plain' }),
      'plain/a.yaml': group('a'),
    },
    UPGRADE,
    '',
  );
  expect([deployed, gaps, report.sources.map(({ name }) => name)]).toEqual([['team/a'], [], ['apps']]);
});

it('points through a chart of Applications at its values', async () => {
  const child = aks('a', { values: 'suffix: -a\napi: {{ .Values.version }}\n' });
  const { blockers } = await checkApps({
    ...AKS_CHART,
    ...chartFiles('apps', { 'a.yaml': yaml(child) }, { version: REMOVED }),
  });
  expect(blockers).toEqual([`apps/values.yaml: version: ${REMOVED}`]);
});

it('gives each cluster its own release, verdict and unread sources', async () => {
  const [dev, test] = [{ name: 'dev' }, { name: 'test' }];
  const prod = { server: `https://user:${PASSWORD}@prod.example.test:443` };
  const image = { parameters: [{ name: 'image.tag', value: 'v2.15.0' }] };
  const { report } = await checkApps(
    {
      'apps/all.yaml': [
        application('aso-dev', { ...ASO_CHART, targetRevision: '2.17.0' }, dev),
        application(
          'aso-test',
          {
            repoURL: 'https://github.com/Azure/azure-service-operator',
            path: 'v2/charts/azure-service-operator',
            targetRevision: 'v2.16.0',
          },
          test,
        ),
        application('aso-prod', { ...ASO_CHART, targetRevision: '2.17.0', helm: image }, prod),
        application('dev', { path: 'new' }, dev),
        application('test', [{ path: 'new' }, { repoURL: 'charts.example.test', chart: 'redis' }], test),
        application('prod', { path: 'old' }, prod),
      ],
      'new/aks.yaml': [resourceGroup(), managedCluster(CURRENT)],
      'old/aks.yaml': [resourceGroup(), managedCluster(REMOVED)],
    },
    ['--target', '2.18'],
  );
  expect(
    report.sources.map(({ name, operators, verdict }) => `${name} ${operators[0]?.installed} ${verdict}`),
  ).toEqual([
    'apps (dev) v2.17.0 ready',
    'apps (prod.example.test) v2.15.0 blocked',
    'apps (test) v2.16.0 incomplete',
  ]);
});

describe('what is not read', () => {
  const other = `https://bot:${PASSWORD}@git.example.test/other.git`;
  const remote = [
    application('a', { repoURL: other, path: 'a' }),
    application('b', { repoURL: other, path: 'b' }),
    application('c', { repoURL: 'https://charts.example.test', chart: 'redis' }),
    application('d', { path: 'plain', plugin: { name: 'vault', env: [{ name: 'A', value: PASSWORD }] } }),
  ];
  const lines = ['Argo CD plugin vault', 'https://charts.example.test', 'https://git.example.test/other.git'];

  it('is one line for each source, without its token', async () => {
    const { code, gaps, report } = await checkApps({ 'apps/all.yaml': [...remote, resourceGroup()] });
    expect([code, gaps]).toEqual([2, lines.map((line) => `unread-source ${line}`)]);
    expect(JSON.stringify(report)).not.toContain(PASSWORD);
  });

  it('can be accepted, plugins too', async () => {
    const files = {
      ...AKS_CHART,
      'apps/all.yaml': [...remote, aks('e', { valueFiles: ['secrets+age-import://key?a.yaml'] })],
    };
    const unreadSources = [...lines, 'Helm plugin secrets'].map((url) => ({
      url,
      reason: 'Checked by itself',
      expires: '2999-01-01',
    }));
    const accepting = (list: object[]) => [
      ...UPGRADE,
      '--waivers',
      scratchFile(JSON.stringify({ unreadSources: list })),
    ];
    expect((await checkApps(files, accepting(unreadSources.slice(0, -1)))).code).toBe(2);
    expect((await checkApps(files, accepting(unreadSources))).code).toBe(0);
  });

  it('is so on standard input too, where no repository is this one', async () => {
    const input = yaml(...remote, application('e', { path: 'plain' }), resourceGroup());
    const { code, report } = await checkJson(['-', ...UPGRADE], input);
    expect([code, report.gaps.map(({ subject }) => subject)]).toEqual([2, [...lines, ORIGIN]]);
  });

  it('still has the resources in its values checked', async () => {
    const raw = {
      repoURL: 'https://charts.example.test',
      chart: 'raw',
      helm: { valuesObject: { resources: [managedCluster(REMOVED)] } },
    };
    const { blockers } = await checkApps({
      'apps/a.yaml': application('a', [{ path: 'plain' }, raw]),
      'plain/a.yaml': group('a'),
    });
    expect(blockers).toEqual([`apps/a.yaml: - apiVersion: containerservice.azure.com/${REMOVED}`]);
  });

  it('leaves its file of values to be checked as a plain one', async () => {
    const raw = {
      repoURL: 'https://charts.example.test',
      chart: 'raw',
      helm: { valueFiles: ['$v/apps/values.yaml'] },
    };
    const { blockers } = await checkApps({
      'apps/a.yaml': application('a', [raw, { ref: 'v' }]),
      'apps/values.yaml': { resources: [managedCluster(REMOVED)] },
    });
    expect(blockers).toEqual([`apps/values.yaml: - apiVersion: containerservice.azure.com/${REMOVED}`]);
  });

  it.each([
    [REMOVED, 3],
    [CURRENT, 2],
  ])('is checked at %s in a checkout without remotes, which is never ready', async (version, expected) => {
    const folder = repositoryOf({
      'apps/a.yaml': application('a', { path: 'plain' }),
      'plain/a.yaml': [resourceGroup(), managedCluster(version)],
    });
    git(folder, 'remote', 'remove', 'origin');
    const { code, messages } = await checkFolder(folder, UPGRADE, 'apps');
    expect(code).toBe(expected);
    expect(messages).toContain(`git remote add origin ${ORIGIN}`);
  });
});
