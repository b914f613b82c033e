import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { REPORT_FORMATS } from '../../lib/output';
import { inventoriesOf } from '../../lib/sources/snapshot';
import { parseSnapshot } from '../../lib/sources/snapshot/parse';
import { checkJson, command } from '../support/command';
import { managedCluster, operators, PASSWORD, resourceGroup, windowsProfile } from '../support/fixtures';
import {
  chartFiles,
  checkRepository,
  fluxKustomization,
  fluxSource,
  helmRelease,
  repositoryOf,
} from '../support/gitops';
import { yaml } from '../support/repository';
import { scratchFile } from '../support/scratch';
import { ofRule, template } from '../support/template-operator';

const RELEASES = 'https://github.com/Azure/azure-service-operator/releases/download';
const withSecret = (address: string) => `https://user:${PASSWORD}@${address}?token=${PASSWORD}`;

const environment = (name: string) => [
  fluxKustomization('apps', './apps', { postBuild: { substitute: { ENV: name, WORD: PASSWORD } } }),
  helmRelease('db', './charts/db', { values: { password: PASSWORD } }),
  fluxSource('HelmRepository', 'remote', withSecret('charts.example.test/stable')),
  helmRelease('cache', 'redis', {}, { sourceRef: { kind: 'HelmRepository', name: 'remote' } }),
];

const FILES = {
  'clusters/dev/apps.yaml': environment('dev'),
  'clusters/prod/apps.yaml': environment('prod'),
  'apps/kustomization.yaml': {
    resources: [
      'aks.yaml',
      withSecret('git.example.test/mesh.git//base'),
      `${RELEASES}/v2.7.0/azureserviceoperator_v2.7.0.yaml`,
    ],
  },
  'apps/aks.yaml': [
    resourceGroup(),
    resourceGroup(`password=${PASSWORD}`),
    managedCluster('v1api20231001', windowsProfile('${WORD}'), 'aks-${ENV}'),
  ],
  ...chartFiles('charts/db', {
    'spare.yaml': `{{- if .Values.spare }}\n${yaml(managedCluster('v1api20231001'))}{{- end }}\n`,
  }),
};

async function inFolder<Result>(folder: string, run: () => Promise<Result>) {
  const home = process.cwd();
  process.chdir(folder);
  return run().finally(() => process.chdir(home));
}

it('a snapshot of a repository gives the same report, and neither holds a secret', async () => {
  const folder = repositoryOf(FILES);
  const taken = await command(['snapshot', folder]);
  const file = scratchFile(taken.stdout);
  const reports = [await checkJson([folder]), await checkJson(['--snapshot', file])].map(({ report }) => ({
    ...report,
    sources: report.sources.map((source) => ({ ...source, readAt: '' })),
  }));
  expect(reports[1]).toEqual(reports[0]);
  expect(reports[0].sources.map(({ name, operators: [aso] }) => [name, aso.installed])).toEqual([
    ['clusters/dev', 'v2.7.0'],
    ['clusters/prod', 'v2.7.0'],
  ]);
  expect(reports[0].gaps).toHaveLength(4);

  const stored = JSON.parse(readFileSync(file, 'utf8')).sources;
  expect(inventoriesOf(parseSnapshot(taken.stdout, operators), operators)).toMatchObject(
    stored.map(({ pins, gaps, filesRead, resources }: never) => ({ pins, gaps, filesRead, resources })),
  );
  const written = Object.values(REPORT_FORMATS).map(({ write }) => write(reports[0], {}));
  expect([taken.stdout, taken.stderr, ...written].join()).not.toContain(PASSWORD);
});

it('a template that is switched off warns, and no id depends on the working directory', async () => {
  const folder = repositoryOf(FILES);
  const { report } = await inFolder(folder, () => checkJson(['.']));
  expect(report.findings.filter(({ messageId }) => messageId === 'switchedOff')).toMatchObject(
    Array(2).fill({ severity: 'warning', location: { file: 'charts/db/templates/spare.yaml', line: 2 } }),
  );
  const below = await inFolder(path.join(folder, 'apps'), () => checkJson(['..']));
  const ids = ({ findings, resources }: typeof report) => [...findings, ...resources].map(({ id }) => id);
  expect(ids(below.report)).toEqual(ids(report));
});

it("says where the operator's image contradicts its chart", async () => {
  const values = { image: { repository: 'mcr.microsoft.com/k8s/azureserviceoperator:v2.16.0' } };
  const chart = { version: '2.14.0', sourceRef: { kind: 'HelmRepository', name: 'aso' } };
  const { report } = await checkRepository({
    'all.yaml': [
      fluxSource(
        'HelmRepository',
        'aso',
        'https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts',
      ),
      helmRelease('aso', 'azure-service-operator', { values }, chart),
      resourceGroup(),
    ],
  });
  expect(report.sources).toMatchObject([
    {
      operators: [{ installed: 'v2.14.0' }],
      notices: expect.arrayContaining([expect.stringMatching(/v2.14.0 by the chart.*v2.16.0 by the image/)]),
    },
  ]);
});

it("sees the Template's parameter that a Kustomize patch declares", async () => {
  const patch = JSON.stringify([{ op: 'add', path: '/spec/parameters', value: [{ name: 'x' }] }]);
  const { report } = await checkRepository({
    'template.yaml': template('{{ .parameters.x }} {{ .parameters.y }}'),
    'kustomization.yaml': {
      resources: ['template.yaml'],
      patches: [{ target: { kind: 'Template' }, patch }],
    },
  });
  expect(ofRule(report, 'missing-key')).toMatchObject([{ path: expect.stringContaining('.parameters.y') }]);
});
