import { hash } from 'node:crypto';
import path from 'node:path';
import { maskName } from '../../../model/masking/shapes';
import { asObject, asText } from '../../../model/util/json';
import { describeName, nameOf, type Build, type Deployer, type ObjectName, type Rendered } from '../build';
import { renderChart, type Release } from '../helm';
import type { Chart } from '../helm/chart';
import { loadChart, loadRemoteChart, notePinnedChart } from '../helm/load';
import { withValuesFiles } from '../helm/values-files';
import { postRender } from '../kustomize';
import { at, itemsAt, orThrow, parseString, type Located } from '../located';
import { relativePath } from '../repository';
import { withCommonMetadata } from './kustomization';
import { settingsOf } from './settings';
import { clusterOf, isBootstrap, noteUnknownSource, ociSelectorsOf, referenceOf, sourceOf } from './sources';

const MAX_NAME_LENGTH = 53;
const UNKNOWN = '${secret}';

function releaseNameOf(object: Rendered): string {
  const { releaseName, targetNamespace } = asObject(object.value.spec);
  const name =
    asText(releaseName) ?? [asText(targetNamespace), nameOf(object).name].filter(Boolean).join('-');
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, 40)}-${hash('sha256', name).slice(0, 12)}` : name;
}

function valuesOf(
  object: Rendered,
  build: Build,
): Required<Pick<Release, 'values' | 'assignments' | 'unknown'>> {
  const release: ReturnType<typeof valuesOf> = { values: [], assignments: [], unknown: [] };
  for (const entry of itemsAt(object, 'spec', 'valuesFrom')) {
    const { valuesKey, targetPath, optional, literal } = asObject(entry.value);
    const wanted = referenceOf(entry.value, object);
    const settings = settingsOf(wanted, build);
    const setting = settings?.get(asText(valuesKey) ?? 'values.yaml');
    if (settings && setting === undefined && optional) continue;
    if (asText(targetPath)) {
      const [, , quoted] = /^(["'])(.*)\1$/s.exec(String(setting?.value)) ?? [];
      const flag = !setting || literal ? 'set-literal' : quoted === undefined ? 'set' : 'set-string';
      const text = setting ? (literal ? setting.value : (quoted ?? setting.value)) : UNKNOWN;
      release.assignments.push({
        flag,
        text: `${String(targetPath)}=${String(text)}`,
        by: setting ?? undefined,
      });
    } else if (setting) release.values.push(...orThrow(parseString(setting)));
    else release.unknown.push(describeName(wanted));
  }
  release.values.push(at(object, 'spec', 'values'));
  return release;
}

/** `spec` is that of a HelmChart, or of a release's template for one. */
async function chartAt(
  spec: Located,
  holder: Rendered,
  values: Located[],
  build: Build,
): Promise<Chart | null> {
  const wanted = referenceOf(at(spec, 'sourceRef').value, holder);
  const [name, version] = [String(at(spec, 'chart').value), asText(at(spec, 'version').value) ?? undefined];
  const what = `the chart ${maskName(path.posix.basename(name))}`;
  const files = itemsAt(spec, 'valuesFiles').map(({ value }) => String(value));
  const isLenient = at(spec, 'ignoreMissingValuesFiles').value === true;
  if (wanted.kind !== 'HelmRepository') {
    const { repository } = (await sourceOf(wanted, what, build)) ?? {};
    if (!repository) return null;
    const { real } = repository.resolve(repository.root, relativePath(name));
    if (build.isExcluded(real)) return null;
    const present = files.filter(
      (file) => !isLenient || repository.find(repository.root, relativePath(file)),
    );
    const read = present.map((file) =>
      repository.read(repository.resolve(repository.root, relativePath(file)).real),
    );
    return withValuesFiles(await loadChart(real, repository, build), read, build);
  }
  const url = asText(asObject(build.find(wanted)?.value.spec).url);
  if (!url) {
    notePinnedChart(
      { url: '', name, version },
      at(spec, 'version'),
      values.map((own) => at(own, 'image')),
      build,
    );
    return noteUnknownSource(wanted, what, build);
  }
  const chart = await loadRemoteChart({ url, name, version }, at(spec, 'version'), values, build);
  return (
    chart &&
    withValuesFiles(
      chart,
      files.flatMap((file) => chart.files.get(path.posix.normalize(file)) ?? []),
      build,
    )
  );
}

function chartOf(object: Rendered, values: Located[], build: Build): Promise<Chart | null> | null {
  const reference = at(object, 'spec', 'chartRef').value;
  if (!reference) return chartAt(at(object, 'spec', 'chart', 'spec'), object, values, build);
  const wanted = referenceOf(reference, object);
  const source = build.find(wanted);
  if (source && wanted.kind === 'HelmChart') return chartAt(at(source, 'spec'), source, values, build);
  const [, url, name] = /^(oci:\/\/.+)\/([^/]+)\/?$/.exec(String(asObject(source?.value.spec).url)) ?? [];
  if (!source || !url || !name)
    return noteUnknownSource(wanted, `the chart of ${describeName(nameOf(object))}`, build);
  const version = ['digest', 'semver', 'tag']
    .map((key) => at(source, 'spec', 'ref', key))
    .find(({ value }) => value);
  return loadRemoteChart(
    { url, name, version: asText(version?.value) ?? undefined, ...ociSelectorsOf(source.value.spec) },
    version ?? source,
    values,
    build,
  );
}

export const helmRelease: Deployer = {
  clusterOf,
  needs(object): ObjectName[] {
    const source =
      at(object, 'spec', 'chartRef').value ?? at(object, 'spec', 'chart', 'spec', 'sourceRef').value;
    const references = [source, ...itemsAt(object, 'spec', 'valuesFrom').map(({ value }) => value)];
    return references.map((own) => referenceOf(own, object)).filter((own) => !isBootstrap(own));
  },

  async render(object, build) {
    const spec = asObject(object.value.spec);
    const given = valuesOf(object, build);
    const chart = await chartOf(object, given.values.toReversed(), build);
    const namespace = asText(spec.targetNamespace) ?? nameOf(object).namespace ?? undefined;
    let objects =
      chart && (await renderChart(chart, { name: releaseNameOf(object), namespace, ...given }, build));
    if (!objects) return null;
    for (const renderer of objects.length > 0 ? itemsAt(object, 'spec', 'postRenderers') : [])
      objects = await postRender(objects, at(renderer, 'kustomize'), build);
    return withCommonMetadata(objects, spec.commonMetadata);
  },
};
