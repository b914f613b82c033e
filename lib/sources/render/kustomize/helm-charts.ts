import path from 'node:path';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { capabilitiesOf, filesOf, missingIn, type Chart } from '../helm/chart';
import { loadChart, loadRemoteChart } from '../helm/load';
import { locatorOf } from '../helm/locate';
import { at, itemsAt, parseFile, type Located } from '../located';
import { relativePath } from '../repository';
import { stageEntries } from './file-fields';
import { withKeysAs } from './kustomization';
import { pathFrom, stageFile, type Site } from './stage';

export const HELM_KEYS = ['helmCharts', 'helmGlobals', 'helmChartInflationGenerator'];

/** All other keys are dropped: they name a place to download from, or a folder of plugins. */
const KEPT = [
  'namespace',
  'valuesInline',
  'valuesMerge',
  'includeCRDs',
  'skipHooks',
  'skipTests',
  'kubeVersion',
  'nameTemplate',
];
const READ = ['name', 'version', 'repo', 'releaseName', 'valuesFile', 'additionalValuesFiles', 'apiVersions'];

async function chartOf(
  entry: Located<JsonObject>,
  { stage, layer, folder, repository }: Site,
): Promise<Chart | null> {
  const [name, version, url] = ['name', 'version', 'repo'].map(
    (key) => asText(entry.value[key]) ?? undefined,
  );
  if (!name) throw new UserError('A chart has no name');
  const home = asText(withKeysAs(layer.written.value.helmGlobals, ['chartHome']).chartHome) ?? 'charts';
  const local = repository.find(
    folder,
    path.posix.join(home, url && version ? `${name}-${version}` : '', name),
  );
  if (local || !url)
    return loadChart(
      (local ?? repository.resolve(folder, relativePath(`${home}/${name}`))).real,
      repository,
      stage.build,
    );
  return loadRemoteChart(
    { url, name, version },
    at(entry, 'version'),
    [at(entry, 'valuesInline')],
    stage.build,
  );
}

/** Kustomize finds the chart among the copies, and so downloads nothing. */
async function stageChart(written: Located, site: Site): Promise<JsonObject | null> {
  const { stage, layer } = site;
  const entry = { ...written, value: withKeysAs(written.value, [...KEPT, ...READ]) };
  const { releaseName, valuesFile, apiVersions = [] } = entry.value;
  // Kustomize hands it to Helm as an argument.
  if (String(releaseName).startsWith('-')) throw new UserError('Its releaseName begins with a dash');
  const chart = await chartOf(entry, site);
  if (!chart) return null;

  const values: Located[] = [];
  async function stageValues(file: Located): Promise<string> {
    const staged = await stageFile(String(file.value), file, site);
    const source = staged && stage.sources.get(staged);
    if (!source) throw new UserError('Its values were not read');
    values.unshift(...parseFile(source).documents);
    return pathFrom(layer, staged);
  }
  const main = valuesFile ? await stageValues(at(entry, 'valuesFile')) : undefined;
  values.unshift(at(entry, 'valuesInline'));
  const additionalValuesFiles: string[] = [];
  for (const file of itemsAt(entry, 'additionalValuesFiles'))
    additionalValuesFiles.push(await stageValues(file));

  const name = `chart-${stage.files.size}`;
  // Kustomize fails on a chart without this file.
  stage.files.set(`charts/${name}/values.yaml`, '');
  for (const [file, content] of filesOf(chart)) stage.files.set(`charts/${name}/${file}`, content);
  layer.isPartial ||= missingIn(chart).length > 0;
  layer.charts.push(locatorOf(chart, values));
  return {
    ...Object.fromEntries(KEPT.map((key) => [key, entry.value[key]])),
    name,
    releaseName,
    valuesFile: main,
    additionalValuesFiles,
    apiVersions: [apiVersions, capabilitiesOf(chart, stage.build.releases.target, stage.build)].flat(),
  };
}

/** The older way to write an entry of `helmCharts`. */
function fromOlderForm(entry: Located): Located {
  const { chartName, chartVersion, chartRepoUrl, values, valuesLocal, releaseNamespace, ...same } = asObject(
    entry.value,
  );
  const names = { name: chartName, version: chartVersion, repo: chartRepoUrl, namespace: releaseNamespace };
  return { ...entry, value: { ...same, ...names, valuesFile: values, valuesInline: valuesLocal } };
}

export async function stageCharts(site: Site): Promise<void> {
  const { layer } = site;
  const entries = [
    ...itemsAt(layer.written, 'helmCharts'),
    ...itemsAt(layer.written, 'helmChartInflationGenerator').map(fromOlderForm),
  ];
  for (const key of HELM_KEYS) delete layer.fields[key];
  const helmCharts = await stageEntries(entries, stageChart, site);
  if (helmCharts.length > 0)
    Object.assign(layer.fields, { helmCharts, helmGlobals: { chartHome: pathFrom(layer, 'charts') } });
}
