import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import '../../../../test/support/build-tools';
import { command } from '../../../../test/support/command';
import { findExecutable } from '../../../../test/support/executables';
import {
  managedCluster,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  SUBSCRIPTION,
} from '../../../../test/support/fixtures';
import {
  chartFiles,
  fluxKustomization,
  fluxSource,
  helmRelease,
  ORIGIN,
  repositoryOf,
} from '../../../../test/support/gitops';
import { yaml, type Files } from '../../../../test/support/repository';
import { scratchFolder } from '../../../../test/support/scratch';

const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const GROUP = 'containerservice.azure.com';
const UPGRADE = ['--from', '2.15', '--target', '2.18'];
const POLICY = 'serviceoperator.azure.com/reconcile-policy';
const REMOTE = 'https://git.example.test/others/things//base?ref=v1';

const aks = managedCluster(OLD);
const target = { group: GROUP, version: OLD, kind: 'ManagedCluster' };
const protect = yaml([{ op: 'add', path: '/metadata/annotations', value: { [POLICY]: 'skip' } }]);
const merge = (spec: object) => ({
  apiVersion: aks.apiVersion,
  kind: aks.kind,
  metadata: aks.metadata,
  spec,
});
const base = (...objects: object[]): Files => ({
  'base/kustomization.yaml': { resources: ['aks.yaml'] },
  'base/aks.yaml': objects.length > 0 ? objects : aks,
});
const overlay = (name: string, fields: object = {}, more: string[] = []): Files => ({
  [`${name}/kustomization.yaml`]: { resources: ['../base', ...more], ...fields },
});
const pinned = (name: string, release: string): Files =>
  overlay(name, {}, [
    `https://github.com/Azure/azure-service-operator/releases/download/${release}/azureserviceoperator_${release}.yaml`,
  ]);
const template = (version: string, name = 'aks') =>
  yaml(aks).replace(`${GROUP}/${OLD}`, version).replace('name: aks', `name: ${name}`);

/** `moved` lists the files in which the version, and nothing else, has changed. */
async function fixRepository(files: Files, flags = UPGRADE, inside = '') {
  const folder = repositoryOf(files);
  const read = (name: string) => readFileSync(path.join(folder, name), 'utf8');
  const before = Object.keys(files).map((name) => [name, read(name)]);
  const args = ['fix', path.join(folder, inside), ...flags.map((flag) => flag.replace('@', folder))];
  const { code, stdout, stderr } = await command([...args, '--write']);
  expect(code, stderr).not.toBe(1);
  const changed = before.filter(([name, text]) => read(name) !== text);
  return {
    code,
    read,
    summary: stdout.replaceAll(`${folder}/`, ''),
    changed: changed.map(([name]) => name),
    moved: changed.filter(([name, text]) => read(name) === text.replaceAll(OLD, NEW)).map(([name]) => name),
    build: (name: string) =>
      execFileSync('kustomize', ['build', path.join(folder, name)], { encoding: 'utf8' }),
  };
}

async function expectLeft(files: Files, reason: string, flags = UPGRADE, inside = '') {
  const { changed, summary } = await fixRepository(files, flags, inside);
  expect([changed, summary]).toEqual([[], expect.stringContaining(reason)]);
}

afterEach(() => void vi.unstubAllEnvs());

describe('fix, where a patch is far from its object', () => {
  const patches = [{ target, patch: protect }];

  it('leaves what a switched-off template or its values may patch', async () => {
    const off = (text: string) => ({ 'a.yaml': `{{ if .Values.prod }}\n${text}{{ end }}\n` });
    const written = (spec: object) => yaml(fluxKustomization('a', './base', spec));
    const merged = [{ patch: yaml(merge({ dnsPrefix: 'a' })) }];
    const given = written({ patches: 'PATCHES' }).replace('PATCHES', '{{ toJson .Values.patches }}');
    for (const chart of [
      chartFiles('chart', off(written({ patches }))),
      chartFiles('chart', off(written({ patches: merged }))),
      chartFiles('chart', off(given), { patches }),
      chartFiles('chart', off(given), { patches: merged }),
    ])
      await expectLeft({ ...base(), ...chart }, 'no build can prove an edit');
  });

  it('moves both where --repo names a folder of the repository', async () => {
    const { moved } = await fixRepository(
      { ...base(), 'prod/kustomization.yaml': { resources: [REMOTE], patches } },
      [...UPGRADE, '--repo', 'https://git.example.test/others/things=@'],
    );
    expect(moved).toEqual(['base/aks.yaml', 'prod/kustomization.yaml']);
  });
});

describe('fix, with Kustomize', () => {
  it('moves a base with every form of patch, and builds the same but for the version', async () => {
    const source = { ...target, name: 'aks', fieldPath: 'metadata.name' };
    const files = {
      ...base(),
      ...overlay('a', { patches: [{ target, patch: protect }] }),
      ...overlay('b', { patchesJson6902: [{ target: { ...target, name: 'aks' }, path: 'ops.yaml' }] }),
      'b/ops.yaml': protect,
      ...overlay('c', { namePrefix: 'c-', patches: [{ path: 'sku.yaml' }] }),
      'c/sku.yaml': merge({ sku: { name: 'Base', tier: 'Standard' } }),
      ...overlay('d', { patches: [{ patch: yaml(merge({ dnsPrefix: 'd' })) }] }),
      ...overlay('e', {
        replacements: [
          {
            source,
            targets: [{ select: target, fieldPaths: ['spec.dnsPrefix'], options: { create: true } }],
          },
        ],
      }),
      ...overlay('f', { components: ['../protect'] }),
      'protect/kustomization.yaml': {
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        patches: [{ target, patch: protect }],
      },
    };
    const { code, moved, changed, build, summary } = await fixRepository(files);
    expect([code, moved]).toEqual([0, changed]);
    expect(moved).toEqual([
      'base/aks.yaml',
      ...['a', 'b'].map((name) => `${name}/kustomization.yaml`),
      'c/sku.yaml',
      ...['d', 'e', 'protect'].map((name) => `${name}/kustomization.yaml`),
    ]);
    expect(build('f')).toContain(`${POLICY}: skip`);
    expect(summary).toContain('base/aks.yaml:1  ManagedCluster aks, in a, b, d, e, f');
  });

  it('prints a diff that git applies, and that shows no value beside a version', async () => {
    const folder = repositoryOf({
      ...base(),
      'dev/kustomization.yaml': `resources: [../base]\npatches:\n- target: { version: "${OLD}", kind: ManagedCluster }\n  patch: |-\n    - { op: add, path: /spec/dnsPrefix, value: a }\n`,
      ...overlay('prod', {
        patches: [{ target, patch: protect }],
        secretGenerator: [{ name: 'a', literals: [`password=${PASSWORD}`] }],
      }),
    });
    const { stdout, stderr } = await command(['fix', folder, ...UPGRADE]);
    expect(stdout + stderr).not.toContain(PASSWORD);
    execFileSync('git', ['apply', `-p${folder.split('/').length}`], { cwd: folder, input: stdout });
    expect(await command(['fix', folder, ...UPGRADE])).toMatchObject({ code: 0, stdout: '' });
  });

  it('edits the base of an overlay that is named, and proves the overlays that are not', async () => {
    const files = {
      ...base(),
      ...overlay('dev'),
      ...overlay('prod', { patches: [{ target, patch: protect }] }),
    };
    const { moved, summary } = await fixRepository(files, UPGRADE, 'prod');
    expect([moved, summary]).toEqual([
      ['base/aks.yaml', 'prod/kustomization.yaml'],
      expect.stringContaining('Built dev, prod again'),
    ]);
    const outside = 'prod/kustomization.yaml must change too, and lies outside';
    for (const inside of ['dev', 'base', 'base/aks.yaml']) await expectLeft(files, outside, UPGRADE, inside);
    await expectLeft(files, '--exclude names it', [...UPGRADE, '--exclude', 'prod']);
  });

  it('writes only a version that every pinned release serves', async () => {
    const flags = ['--target', '2.18'];
    const both = await fixRepository(
      { ...base(), ...pinned('dev', 'v2.17.0'), ...pinned('prod', 'v2.11.0') },
      flags,
      'dev',
    );
    expect(both.moved).toEqual(['base/aks.yaml']);
    const behind = { ...base(), ...pinned('dev', 'v2.17.0'), ...pinned('prod', 'v2.7.0') };
    await expectLeft(behind, 'prod/kustomization.yaml:3 pins v2.7.0', flags, 'dev');
    await expectLeft(behind, 'prod/kustomization.yaml:3 pins v2.7.0, which does not serve');
  });

  it('leaves a base where one overlay sets a field that no later version has', async () => {
    const old = managedCluster('v1api20210501');
    const patch = yaml([
      { op: 'add', path: '/spec/networkProfile', value: { dockerBridgeCidr: '10.0.0.0/8' } },
    ]);
    const patches = [{ target: { kind: 'ManagedCluster' }, patch }];
    await expectLeft(
      { ...base(old), ...overlay('dev'), ...overlay('prod', { patches }) },
      'dockerBridgeCidr',
    );
  });

  it('leaves out only the edit that fails the proof', async () => {
    const guard = yaml([{ op: 'test', path: '/apiVersion', value: aks.apiVersion }]);
    const { read, summary, code } = await fixRepository({
      ...base(resourceGroup('rg', {}, 'v1beta20200601'), aks),
      ...overlay('prod', { patches: [{ target: { kind: 'ManagedCluster' }, patch: guard }] }),
    });
    expect([code, read('base/aks.yaml')]).toEqual([3, yaml(resourceGroup('rg'), aks)]);
    expect(summary).toContain('With the edit, prod would no longer build');
  });

  it.each([
    [
      'a pattern',
      { patches: [{ target: { ...target, version: 'v1api2023.*' }, patch: protect }] },
      'would silently stop matching',
    ],
    [
      'a transformer in a quoted string',
      `resources: [../base]\ntransformers:\n- ${JSON.stringify(yaml({ apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: 'a' }, target, patch: protect }))}\n`,
      'would not be as meant, at metadata.annotations',
    ],
    [
      'a failed build',
      { patches: [{ path: 'absent.yaml' }] },
      'No build of prod can prove an edit of base/aks.yaml',
    ],
    ['an unread component', { components: [REMOTE] }, 'No build of prod can prove an edit of base/aks.yaml'],
    [
      'a target beside an unread base',
      { resources: ['../base', REMOTE], patches: [{ target, patch: protect }] },
      'an edit of prod/kustomization.yaml',
    ],
  ])('leaves a base, for %s in an overlay', (_, fields, reason) =>
    expectLeft(
      {
        ...base(),
        ...(typeof fields === 'string' ? { 'prod/kustomization.yaml': fields } : overlay('prod', fields)),
      },
      reason,
    ),
  );

  it('is held back neither by an unread base of other software, nor by a pattern that still matches', async () => {
    const patches = [{ target: { ...target, version: 'v1api.*' }, patch: protect }];
    expect((await fixRepository({ ...base(), ...overlay('prod', { patches }, [REMOTE]) })).moved).toEqual([
      'base/aks.yaml',
    ]);
  });

  it('leaves what an unused component selects', () =>
    expectLeft(
      { ...base(), 'spare/kustomization.yaml': { kind: 'Component', patches: [{ target, patch: protect }] } },
      'no build here uses it',
    ));

  it('edits nothing without the tool', () => {
    const git = scratchFolder({});
    symlinkSync(findExecutable('git')!, path.join(git, 'git'));
    vi.stubEnv('PATH', git);
    return expectLeft(
      { ...base(), ...overlay('prod') },
      'can prove an edit of base/aks.yaml. The kustomization was not built. Neither kustomize nor kubectl',
    );
  });

  it('takes back what it has written when a file cannot be', async () => {
    const folder = repositoryOf({
      ...base(),
      ...overlay('prod', { patches: [{ path: `${'p'.repeat(245)}.yaml` }] }),
      [`prod/${'p'.repeat(245)}.yaml`]: merge({ dnsPrefix: 'a' }),
    });
    const { code, stderr } = await command(['fix', folder, ...UPGRADE, '--write']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('No file was changed')]);
    expect(readFileSync(path.join(folder, 'base/aks.yaml'), 'utf8')).toBe(yaml(aks));
  });
});

describe('fix, with Helm, Flux and Argo CD', () => {
  const fromValues = chartFiles(
    'aks',
    { 'aks.yaml': template(`${GROUP}/{{ .Values.version }}`) },
    { version: NEW },
  );
  const application = (name: string, source: object) => ({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd' },
    spec: {
      source: { repoURL: ORIGIN, ...source },
      destination: { server: 'https://kubernetes.default.svc', namespace: name },
    },
  });
  const settings = (data: object) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'vars', namespace: 'flux-system' },
    data,
  });

  it.each<[string, Files, string[]]>([
    [
      'a template',
      chartFiles('aks', {
        'aks.yaml': `{{- if true }}\n${template(aks.apiVersion, '{{ .Release.Name }}')}{{- end }}\n`,
      }),
      ['aks/templates/aks.yaml'],
    ],
    [
      'a helper',
      chartFiles('aks', {
        'aks.yaml': template('{{ include "api" . }}'),
        '_helpers.tpl': `{{- define "api" -}}\n${aks.apiVersion}\n{{- end }}`,
      }),
      ['aks/templates/_helpers.tpl'],
    ],
    [
      'each of a list of values',
      chartFiles(
        'aks',
        {
          'aks.yaml': `{{- range .Values.clusters }}\n---\n${template(`${GROUP}/{{ .version }}`, '{{ .name }}')}{{- end }}\n`,
        },
        { clusters: ['a', 'b'].map((name) => ({ name, version: OLD })) },
      ),
      ['aks/values.yaml'],
    ],
    [
      'the values beside a chart',
      { ...fromValues, 'aks/values-prod.yaml': { version: OLD } },
      ['aks/values-prod.yaml'],
    ],
    [
      'inline values, and a post-renderer',
      {
        ...fromValues,
        'clusters/prod/aks.yaml': helmRelease('aks', './aks', {
          values: { version: OLD },
          postRenderers: [{ kustomize: { patches: [{ target, patch: protect }] } }],
        }),
      },
      ['clusters/prod/aks.yaml'],
    ],
    [
      'generated values',
      {
        ...fromValues,
        'clusters/prod/kustomization.yaml': {
          namespace: 'flux-system',
          resources: ['aks.yaml'],
          configMapGenerator: [
            { name: 'vars', files: ['values.yaml'], options: { disableNameSuffixHash: true } },
          ],
        },
        'clusters/prod/values.yaml': { version: OLD },
        'clusters/prod/aks.yaml': helmRelease('aks', './aks', {
          valuesFrom: [{ kind: 'ConfigMap', name: 'vars' }],
        }),
      },
      ['clusters/prod/values.yaml'],
    ],
    [
      "a Kustomization's patches",
      {
        ...base(),
        'clusters/prod/apps.yaml': fluxKustomization('apps', './base', {
          patches: [{ target, patch: protect }],
        }),
      },
      ['base/aks.yaml', 'clusters/prod/apps.yaml'],
    ],
    [
      "an Application's values, parameters and patches",
      {
        ...fromValues,
        ...base(),
        'argo/a.yaml': application('a', { path: 'aks', helm: { values: yaml({ version: OLD }) } }),
        'argo/b.yaml': application('b', {
          path: 'aks',
          helm: { parameters: [{ name: 'version', value: OLD }] },
        }),
        'argo/c.yaml': application('c', {
          path: 'base',
          kustomize: { patches: [{ target, patch: protect }] },
        }),
      },
      ['base/aks.yaml', 'argo/a.yaml', 'argo/b.yaml', 'argo/c.yaml'],
    ],
    [
      'variables',
      {
        'apps/aks.yaml': template(`${GROUP}/\${VERSION}`),
        'clusters/dev/apps.yaml': fluxKustomization('apps', './apps', {
          postBuild: { substitute: { VERSION: OLD } },
        }),
        'clusters/prod/apps.yaml': fluxKustomization('apps', './apps', {
          postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] },
        }),
        'clusters/prod/vars.yaml': settings({ VERSION: OLD }),
      },
      ['clusters/dev/apps.yaml', 'clusters/prod/vars.yaml'],
    ],
  ])('moves the version in %s', async (_, files, expected) => {
    const { code, moved, changed, summary } = await fixRepository(files);
    expect([code, moved, changed], summary).toEqual([0, expected, expected]);
  });

  it('edits the file that --values names, and not what --set says', async () => {
    const files = { ...fromValues, 'prod.yaml': { version: OLD } };
    expect((await fixRepository(files, [...UPGRADE, '--values', '@/prod.yaml'], 'aks')).moved).toEqual([
      'prod.yaml',
    ]);
    await expectLeft(files, '--set must change too', [...UPGRADE, '--set', `version=${OLD}`], 'aks');
  });

  it.each<[string, Files, string]>([
    [
      'a variable that something else reads',
      {
        'apps/all.yaml': `${template(`${GROUP}/\${VERSION}`)}---\n${yaml(settings({ api: '${VERSION}' }))}`,
        'clusters/prod/apps.yaml': fluxKustomization('apps', './apps', {
          postBuild: { substitute: { VERSION: OLD } },
        }),
      },
      'ConfigMap flux-system/vars in clusters/prod would not be as meant, at data.api',
    ],
    [
      'what a Kustomization of an unread source may patch',
      {
        ...base(),
        'clusters/prod/apps.yaml': [
          fluxSource('GitRepository', 'mirror', 'https://git.example.test/mirror.git'),
          fluxKustomization('apps', './base', {
            sourceRef: { kind: 'GitRepository', name: 'mirror' },
            patches: [{ target, patch: protect }],
          }),
        ],
      },
      'what it patches was not read',
    ],
    [
      'a chart with values in a Secret',
      {
        ...chartFiles('aks', { 'aks.yaml': yaml(aks) }),
        'clusters/prod/aks.yaml': helmRelease('aks', './aks', {
          valuesFrom: [{ kind: 'Secret', name: 'values' }],
        }),
      },
      'Secret flux-system/values',
    ],
    [
      'a template that tests for the version',
      chartFiles('aks', {
        'aks.yaml': `{{- if .Capabilities.APIVersions.Has "${aks.apiVersion}" }}\n${yaml(aks)}{{- end }}\n`,
      }),
      'aks/templates/aks.yaml:1 selects by this version',
    ],
  ])('leaves %s', (_, files, reason) => expectLeft(files, reason));
});

describe('fix, of a field that is built', () => {
  const [FIELD, RENAMED] = [
    'delegatedManagedIdentityResourceId',
    'delegatedManagedIdentityResourceReference',
  ];
  const identity = `${SUBSCRIPTION}/resourceGroups/rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/id`;
  const plain = roleAssignment('a', { group: 'a', kind: 'B', name: 'c' });
  const assignment = { ...plain, spec: { ...plain.spec, [FIELD]: identity } };
  const flags = ['--from', '2.8'];

  it('renames it in the base and in the patch that sets it again', async () => {
    const { code, changed, build } = await fixRepository(
      {
        ...base(assignment),
        ...overlay('prod', { patches: [{ path: 'p.yaml' }] }),
        'prod/p.yaml': { ...plain, spec: { [FIELD]: `${identity}2` } },
      },
      flags,
    );
    expect([code, changed]).toEqual([0, ['base/aks.yaml', 'prod/p.yaml']]);
    expect(build('prod')).toContain(`${RENAMED}:\n    armId: ${identity}2`);
  });

  it('renames it in a template, and among values', async () => {
    const head = yaml(plain).replace('name: a', 'name: {{ .Chart.Name }}');
    const { code, read } = await fixRepository(
      {
        ...chartFiles(
          'a',
          { 'a.yaml': `${head}  {{- if .Values.id }}\n  ${FIELD}: {{ .Values.id | quote }}\n  {{- end }}\n` },
          { id: identity },
        ),
        ...chartFiles(
          'b',
          { 'b.yaml': `${head}  {{- toYaml .Values.more | nindent 2 }}\n` },
          { more: { [FIELD]: identity } },
        ),
      },
      flags,
    );
    expect(read('a/templates/a.yaml')).toContain(
      `  ${RENAMED}:\n    armId: {{ .Values.id | quote }}\n  {{- end }}`,
    );
    expect([code, read('b/values.yaml')]).toEqual([0, yaml({ more: { [RENAMED]: { armId: identity } } })]);
  });

  it.each([
    ['remove', 'would no longer build'],
    ['add', 'prod'],
  ])('leaves it where a JSON patch names it: %s', (op, reason) => {
    const patch = yaml([{ op, path: `/spec/${FIELD}`, value: `${identity}2` }]);
    const patches = [{ target: { kind: 'RoleAssignment' }, patch }];
    return expectLeft(
      { ...base(assignment), ...overlay('dev'), ...overlay('prod', { patches }) },
      reason,
      flags,
    );
  });

  it('leaves it while one of two environments is pinned to a release without the new name', () =>
    expectLeft(
      { ...base(assignment), ...pinned('dev', 'v2.9.0'), ...pinned('prod', 'v2.8.0') },
      'pins v2.8.0 for prod',
      [],
    ));
});
