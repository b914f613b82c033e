import fc from 'fast-check';
import { managedCluster, manifest, resourceGroup, storageAccount } from './fixtures';
import { chartFiles, fluxKustomization } from './gitops';
import { yaml, type Files } from './repository';

const STORAGE = { kind: 'StorageAccount' };
const merge = (spec: object) => manifest('storage/v1api20230101/StorageAccount', 'files', spec);
const operation = (op: string, path: string, value?: unknown) => JSON.stringify([{ op, path, value }]);

/** Some of the keys, each with one of its values. */
function someOf(choices: Record<string, unknown[]>) {
  const values = Object.entries(choices).map(([key, own]) => [key, fc.constantFrom(...own)]);
  return fc.record(Object.fromEntries(values), { requiredKeys: [], noNullPrototype: true });
}

const INLINE_PATCHES = [
  [{ patch: yaml(merge({ accessTier: 'Cool', tags: null })) }],
  [{ target: STORAGE, patch: operation('add', '/spec/tags', { on: 'yes', n: '010' }) }],
  [{ target: { labelSelector: 'tier=data' }, patch: operation('add', '/metadata/annotations', { a: 'b' }) }],
  [
    {
      target: { kind: 'ManagedCluster' },
      patch: yaml({ ...managedCluster('v1api20231001'), $patch: 'delete' }),
    },
  ],
];

const LAYER = someOf({
  namespace: ['team-a', 'team-b'],
  namePrefix: ['a-'],
  nameSuffix: ['-b'],
  commonAnnotations: [{ owner: 'platform' }],
  labels: [[{ pairs: { env: 'prod' } }]],
  patches: [
    ...INLINE_PATCHES,
    [{ path: '../patches/merge.yaml' }],
    [{ path: '../patches/json.yaml', target: STORAGE }],
  ],
  patchesStrategicMerge: [['../patches/merge.yaml'], [yaml(merge({ isHnsEnabled: true }))]],
  replacements: [[{ path: '../patches/replacement.yaml' }]],
  transformers: [['../patches/transformer.yaml']],
});

const SHARED: Files = {
  'base/kustomization.yaml': {
    resources: ['all.yaml', 'more/list.json'],
    configMapGenerator: [{ name: 'settings', literals: ['a=1'], envs: ['a.env'], files: ['text=a.env'] }],
  },
  'base/a.env': 'REGION=northeurope\n',
  'base/all.yaml': [
    resourceGroup(),
    storageAccount(
      'files',
      { location: '${REGION:=westeurope}', tags: { size: '${SIZE:=1}', cost: '$$5' } },
      { labels: { tier: 'data' } },
    ),
  ],
  'base/more/list.json': JSON.stringify({
    apiVersion: 'v1',
    kind: 'List',
    items: [managedCluster('v1api20231001')],
  }),
  'part/kustomization.yaml': {
    apiVersion: 'kustomize.config.k8s.io/v1alpha1',
    kind: 'Component',
    resources: ['rg.yaml'],
    patches: [{ target: STORAGE, patch: operation('add', '/spec/minimumTlsVersion', 'TLS1_2') }],
  },
  'part/rg.yaml': resourceGroup('extra'),
  'patches/merge.yaml': merge({ sku: { name: 'Standard_GRS' } }),
  'patches/json.yaml': operation('replace', '/spec/kind', 'BlobStorage'),
  'patches/replacement.yaml': {
    source: { kind: 'ResourceGroup', name: 'rg', fieldPath: 'metadata.name' },
    targets: [{ select: STORAGE, fieldPaths: ['spec.owner.name'] }],
  },
  'patches/transformer.yaml': {
    apiVersion: 'builtin',
    kind: 'PatchTransformer',
    metadata: { name: 'a' },
    path: '../patches/merge.yaml',
  },
};

const VALUES = someOf({
  names: [[], ['a', 'b']],
  tags: [{ a: 'b' }, { team: null }, { big: 12_345_678, half: 0.5 }],
  db: [{ enabled: false }, { enabled: true, location: 'uksouth' }],
  global: [{ env: 'prod' }],
});

function chartAt(folder: string): Files {
  const group = (name: string, location: string) =>
    yaml(resourceGroup('NAME', { namespace: 'SPACE' }))
      .replace('NAME', name)
      .replace('SPACE', '{{ $.Release.Namespace }}')
      .replace('westeurope', location);
  const tags = '  tags: {{ toJson $.Values.tags }}\n  note: {{ $.Files.Get "files/note.txt" | quote }}\n';
  const templates = {
    '_helpers.tpl': '{{ define "name" }}{{ .Release.Name }}-{{ .Chart.Name }}{{ end }}',
    'groups.yaml': `{{ range .Values.names }}\n---\n${group('{{ include "name" $ }}-{{ . }}', 'westeurope')}${tags}{{ end }}`,
    'NOTES.txt': 'Done.',
  };
  const dependencies = [{ name: 'sub', alias: 'db', version: '0.1.0', condition: 'db.enabled' }];
  const inSubchart = {
    'rg.yaml': group('{{ .Chart.Name }}-{{ .Values.global.env | default "dev" }}', '{{ .Values.location }}'),
  };
  return {
    ...chartFiles(folder, templates, { names: ['one'], tags: { team: 'a' } }, { dependencies }),
    [`${folder}/files/note.txt`]: 'kept',
    [`${folder}/templates/old.yaml.bak`]: yaml(resourceGroup('ignored')),
    [`${folder}/.helmignore`]: '*.bak\n',
    ...chartFiles(`${folder}/charts/sub`, inSubchart, { location: 'northeurope' }),
  };
}

/** The overlay is `prod`. */
export const kustomizeRepository = fc
  .tuple(LAYER, LAYER, someOf({ components: [['../part']] }), fc.option(VALUES, { freq: 2 }))
  .map(([middle, top, components, valuesInline]): Files => {
    const helmCharts = valuesInline
      ? [{ name: 'app', releaseName: 'one', namespace: 'apps', valuesInline }]
      : [];
    return {
      ...SHARED,
      ...(valuesInline && chartAt('prod/charts/app')),
      'middle/kustomization.yaml': { resources: ['../base'], ...middle, ...components },
      'prod/kustomization.yaml': { resources: ['../middle'], ...top, helmCharts },
    };
  });

/** The chart is `app`, with `values.yaml` beside it. */
export const helmRepository = VALUES.map((values): Files => ({ ...chartAt('app'), 'values.yaml': values }));

/** `clusters/prod/apps.yaml` deploys `apps`, which has a kustomization or none. */
export const fluxRepository = fc
  .tuple(
    fc.option(LAYER, { freq: 3 }),
    someOf({
      targetNamespace: ['team-c'],
      namePrefix: ['c-'],
      patches: INLINE_PATCHES,
      components: [['../part']],
      commonMetadata: [{ labels: { by: 'flux' }, annotations: { owner: 'flux' } }],
      postBuild: [{ substitute: { REGION: 'uksouth' } }, { substitute: { SIZE: '"2"', OTHER: 'a' } }],
    }),
  )
  .map(([layer, spec]): Files => ({
    ...SHARED,
    'clusters/prod/apps.yaml': fluxKustomization('apps', './apps', spec),
    ...(layer
      ? { 'apps/kustomization.yaml': { resources: ['../base'], ...layer } }
      : {
          'apps/deep/er/a.yml': resourceGroup('deep'),
          'apps/a.json': JSON.stringify(resourceGroup('json')),
          'apps/own/kustomization.yaml': { resources: ['../../base'] },
          'apps/own/unlisted.yaml': resourceGroup('unlisted'),
        }),
  }));
