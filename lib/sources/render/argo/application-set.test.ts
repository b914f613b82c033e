import { describe, expect, it } from 'vitest';
import {
  AKS_CHART,
  application,
  applicationSet,
  ASO_CHART,
  checkApps,
  CURRENT,
  REMOVED,
  UPGRADE,
} from '../../../../test/support/argo';
import '../../../../test/support/build-tools';
import { checkJson } from '../../../../test/support/command';
import { PASSWORD, resourceGroup } from '../../../../test/support/fixtures';
import { ORIGIN } from '../../../../test/support/gitops';
import { yaml, type Files } from '../../../../test/support/repository';

const GO = { goTemplate: true };
const list = (...elements: object[]) => ({ list: { elements } });
const git = (settings: object) => ({ git: { repoURL: ORIGIN, revision: 'HEAD', ...settings } });
const matrix = (...generators: object[]) => ({ matrix: { generators } });
const aks = (name: string, helm: object) => application(name, { path: 'charts/aks', helm });
const plain = (namespace: string) => application(namespace, { path: 'plain' }, { namespace });
const FILES = {
  ...AKS_CHART,
  'plain/rg.yaml': { ...resourceGroup(), metadata: { name: 'rg' } },
  'envs/Dev_1/config.json': JSON.stringify({ cluster: { tier: 'low' } }),
  'envs/prod/config.json': JSON.stringify([{ cluster: { tier: 'a' } }, { cluster: { tier: 'b' } }]),
  'envs/prod/deep/config.json': JSON.stringify({ cluster: { tier: 'deep' } }),
  'envs/.hidden/notes.txt': '',
};

function checkSet(
  generators: object[],
  template: ReturnType<typeof application>,
  spec = {},
  more: Files = {},
) {
  return checkApps({ ...FILES, ...more, 'apps/set.yaml': applicationSet(generators, template, spec) });
}

const folders = git({ directories: [{ path: 'envs/*' }] });
const configs = (path: string) => git({ files: [{ path }] });
const tiers = list({ a: 'x', tier: 'low' }, { a: 'y', tier: 'high' }, { a: 'z' });

it.each<[string, object, string, object, string]>([
  ['a list', list({ a: 'x', values: { b: 'y' } }), '{{a}}-{{ values.b }}', {}, 'x-y'],
  ['folders', folders, '{{path[0]}}-{{path.basenameNormalized}}', {}, 'envs-dev-1 envs-prod'],
  [
    'folders, for Go',
    folders,
    '{{index .path.segments 0}}-{{.path.basename | normalize}}',
    GO,
    'envs-dev-1 envs-prod',
  ],
  [
    'folders less some',
    git({ directories: [{ path: 'envs/D*', exclude: true }, { path: 'envs/*' }] }),
    '{{path.basename}}',
    {},
    'prod',
  ],
  ['files', configs('envs/*/config.json'), '{{cluster.tier}}', {}, 'a b deep low'],
  [
    'files with a prefix and values',
    git({ files: [{ path: 'envs/D*.json' }], pathParamPrefix: 'p', values: { v: '{{.cluster.tier}}' } }),
    '{{.values.v}}-{{.p.path.basenameNormalized}}',
    GO,
    'low-dev-1',
  ],
  [
    'a matrix whose second uses its first',
    matrix(list({ env: 'prod/deep' }, { env: 'Dev_1' }), configs('envs/{{env}}/config.json')),
    '{{cluster.tier}}',
    {},
    'deep low',
  ],
  [
    'a matrix whose first wins',
    matrix(list({ a: 'x' }), list({ a: 'y', b: 1 }, { b: true })),
    '{{.a}}-{{.b}}',
    GO,
    'x-1 x-true',
  ],
  [
    'elements from YAML',
    matrix(list({ all: [{ a: 'x' }, { a: 'y' }] }), { list: { elementsYaml: '{{ toJson .all }}' } }),
    '{{.a}}',
    GO,
    'x y',
  ],
  [
    'a merge',
    {
      merge: {
        mergeKeys: ['a'],
        generators: [list({ a: 'x', b: '1' }, { a: 'y', b: '1' }), list({ a: 'y', b: '2' }, { a: 'z' })],
      },
    },
    '{{a}}{{b}}',
    {},
    'x1 y2',
  ],
  ['selected labels', { ...tiers, selector: { matchLabels: { tier: 'low' } } }, '{{a}}', {}, 'x'],
  [
    'selected expressions',
    { ...tiers, selector: { matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['low'] }] } },
    '{{a}}',
    {},
    'y z',
  ],
  ['a field of a result', list({ a: [{ b: { c: 'x' } }] }), '{{ (index .a 0).b.c }}{{/* no */}}', GO, 'x'],
  [
    'an absent field',
    list({ a: [1, 2] }),
    '{{ .no.such | default "d" }} {{- range $i, $n := .a }}{{ $n }}{{ $.no.such | default "" }}{{ end -}} ',
    GO,
    'd12',
  ],
  [
    'a template of its own',
    {
      list: {
        elements: [{ a: 'x' }],
        template: {
          metadata: {},
          spec: { project: '', source: { repoURL: '' }, destination: { namespace: 'own-{{a}}' } },
        },
      },
    },
    '{{a}}',
    {},
    'own-x',
  ],
  [
    'a patch',
    tiers,
    '{{.a}}',
    { ...GO, templatePatch: '{{ if .tier }}\nspec:\n  destination:\n    namespace: {{ .tier }}\n{{ end }}' },
    'high low z',
  ],
])('generates from %s', async (_, generator, namespace, spec, expected) => {
  const { deployed, gaps } = await checkSet([generator], plain(namespace), spec);
  expect([deployed.join(' ').replaceAll('/rg', ''), gaps]).toEqual([expected, []]);
});

describe('a finding points at', () => {
  const elements = list({ env: 'dev', api: CURRENT }, { env: 'prod', api: REMOVED });

  it.each<[string, object, object]>([
    ['a parameter', { parameters: [{ name: 'api', value: '{{api}}' }] }, {}],
    ['inline values', { values: 'a: {{env}}\napi: {{api}}\nb: {{env}}\n' }, {}],
    ['values with logic', { values: '{{- if .no }}\na: 1\n{{- end }}\napi: {{ .api | quote }}\n' }, GO],
    ['values printed whole', { values: '{{ toYaml . }}' }, GO],
    [
      'a patch',
      {},
      { ...GO, templatePatch: 'spec:\n  source:\n    helm:\n      valuesObject:\n        api: {{ .api }}\n' },
    ],
  ])('the list element, through %s', async (_, helm, spec) => {
    const name = 'goTemplate' in spec ? '{{.env}}' : '{{env}}';
    const { blockers, deployed } = await checkSet([elements], aks(name, helm), spec);
    expect([deployed, blockers]).toEqual([['team/dev', 'team/prod'], [`apps/set.yaml: api: ${REMOVED}`]]);
  });

  it("the generator's file", async () => {
    const { blockers } = await checkSet(
      [configs('c.yaml')],
      aks('a', { valuesObject: { api: '{{.aks.version}}' } }),
      GO,
      { 'c.yaml': { aks: { size: 1, version: REMOVED } } },
    );
    expect(blockers).toEqual([`c.yaml: version: ${REMOVED}`]);
  });

  it('the template, where that has the value', async () => {
    const { blockers } = await checkSet(
      [list({ a: 'x' })],
      aks('a', { values: `a: {{a}}\napi: ${REMOVED}\n` }),
    );
    expect(blockers).toEqual([`apps/set.yaml: api: ${REMOVED}`]);
  });
});

describe('a generator that needs the cluster', () => {
  const UNREAD = ['unread-source ApplicationSet argocd/set'];
  const each = (source: object | object[]) =>
    application('{{.name}}-a', source, { server: '{{.server}}', namespace: 'team' });

  it('is followed where only the name and the cluster depend on it', async () => {
    const generator = matrix({ clusters: {} }, list({ api: REMOVED }));
    const { blockers, gaps, report } = await checkSet(
      [generator],
      each({ path: 'charts/aks', helm: { values: 'api: {{ lower .api }}' } }),
      GO,
    );
    expect([blockers, gaps]).toEqual([[`apps/set.yaml: - api: ${REMOVED}`], []]);
    expect(report.sources.map(({ name }) => name)).toEqual(['apps (generated clusters)']);
  });

  it.each<[object, object, object]>([
    [{ clusters: {} }, { path: 'envs/{{.name}}' }, {}],
    [
      { clusters: { values: { env: '{{.name}}' } } },
      { path: '{{ if eq .values.env "a" }}a{{ else }}plain{{ end }}' },
      {},
    ],
    [{ clusters: {} }, { path: 'charts/aks', helm: { values: '{{ toYaml . }}' } }, {}],
    [{ pullRequest: {} }, { path: 'plain', targetRevision: '{{.head_sha}}' }, {}],
    [{ merge: { generators: [list({ a: 'plain' }), { plugin: {} }] } }, { path: '{{.a}}' }, {}],
    [matrix({ clusters: {} }, configs('envs/{{.name}}/config.json')), { path: '{{.path.path}}' }, {}],
    [{ clusters: {} }, { path: 'plain' }, { templatePatch: '{{ if .a }}spec: {source: {path: b}}{{ end }}' }],
  ])('is unread for %j with %j', async (generator, source, spec) => {
    const { code, gaps, deployed } = await checkSet([generator], each(source), { ...GO, ...spec });
    expect([code, gaps, deployed]).toEqual([2, UNREAD, []]);
  });

  it('leaves the other sources checked, and keeps every cluster from being ready', async () => {
    const { report, deployed } = await checkSet(
      [{ clusters: {} }],
      each([{ path: 'plain' }, { path: '{{.name}}' }]),
      GO,
      {
        'apps/dev.yaml': application('dev', { path: 'plain' }, { name: 'dev', namespace: 'dev' }),
      },
    );
    expect(deployed).toEqual(['dev/rg', 'team/rg']);
    expect(report.sources.find(({ name }) => name === 'apps (dev)')?.verdict).toBe('incomplete');
  });

  it("still gives the release of the operator's chart", async () => {
    const aso = {
      ...ASO_CHART,
      targetRevision: '2.16.0',
      helm: { values: 'azureClientID: {{ index .metadata.labels "id" }}' },
    };
    const set = applicationSet([{ clusters: {} }], each([aso, { path: 'plain' }]), GO);
    const { code, report } = await checkApps({ ...FILES, 'apps/set.yaml': set }, ['--target', '2.18']);
    expect([code, report.sources.map(({ operators }) => operators[0]?.installed)]).toEqual([0, ['v2.16.0']]);
  });
});

const many = list(...Array.from({ length: 80 }, () => ({})));

it.each<[object, string, object, string]>([
  [list({ a: PASSWORD }), '{{ fail .a }}', GO, 'Its Go template was run by Helm'],
  [matrix(list({ a: 'x' }), list({ a: PASSWORD })), 'a', {}, 'Both generators of its matrix set a'],
  [{ git: {} }, 'a', {}, 'has no repoURL'],
  [matrix(list({})), 'a', {}, 'exactly two generators'],
  [matrix(many, many), 'a', {}, 'more than the limit of 5000'],
])('says why a generator fails, without a value (%#)', async (generator, namespace, spec, cause) => {
  const { code, messages, report } = await checkSet([generator], plain(namespace), spec);
  expect([code, messages]).toEqual([2, expect.stringContaining(cause)]);
  expect(JSON.stringify(report)).not.toContain(PASSWORD);
});

it('names the repository on standard input', async () => {
  const input = yaml(applicationSet([folders, tiers], plain('a')), resourceGroup());
  const { code, report } = await checkJson(['-', ...UPGRADE], input);
  expect([code, report.gaps.map(({ subject }) => subject)]).toEqual([2, [ORIGIN]]);
});
