import { readsAsPath, shownPath } from '../../../model/address';
import { asObject, asText } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { nameOf, type Build, type Rendered } from '../build';
import { renderChart, type Assignment } from '../helm';
import type { Chart } from '../helm/chart';
import { loadChart, loadRemoteChart } from '../helm/load';
import { textsOf } from '../kustomize/stage';
import { at, itemsAt, orThrow, parseFile, parseString, textOf, type Located } from '../located';
import type { RemoteChart } from '../remote/remotes';
import type { Repository, SourceFile } from '../repository';
import { destinationNamespaceOf, withEnvironment } from './environment';
import { madeFrom } from './overlay';
import { scalarText } from './scalar';
import { externalFiles, finderAmong, finderIn, isExternal } from './value-files';

/** Such as `secrets://`, which a plugin of Helm's decrypts. */
const PLUGIN_SCHEME = /^(?!https?:)(\w+)[\w+-]*:\/\//;

export type ChartSource = RemoteChart | { folder: string; repository: Repository };

/** `valuesObject` and `values` are never merged. */
function inlineValuesOf(options: Located): Located[] {
  const object = at(options, 'valuesObject');
  return object.value ? [object] : orThrow(parseString(at(options, 'values')));
}

/** The overrides of the image, where the chart may be the operator's. The highest first. */
export function inlineOverridesOf(source: Located): Located[] {
  const images = itemsAt(source, 'helm', 'parameters').flatMap((parameter) => {
    const [, key] = /^image\.(\w+)$/.exec(String(at(parameter, 'name').value)) ?? [];
    const given = at(parameter, 'value');
    return key ? madeFrom(given, { image: { [key]: given.value } }) : [];
  });
  return [...images.toReversed(), ...inlineValuesOf(at(source, 'helm'))];
}

function assignmentOf(parameter: Located, value: string): Assignment {
  const { name, forceString } = asObject(parameter.value);
  // Helm would split the value at a comma, which is meant only in a list.
  const text = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
  return {
    flag: forceString ? 'set-string' : 'set',
    text: `${scalarText(name)}=${text}`.replaceAll('\0', ''),
    by: madeFrom(at(parameter, 'value'), { [String(name).replace(/.*\./, '')]: value }),
  };
}

function fileAssignmentOf(parameter: Located, file: SourceFile): Assignment {
  return {
    flag: 'set-literal',
    text: `${scalarText(at(parameter, 'name').value)}=${textOf(file)}`.replaceAll('\0', ''),
    by: { value: textOf(file), placeOf: (_, part) => ({ file, line: part?.within ?? 1 }) },
  };
}

function documentsOf(files: SourceFile[]): Located[] {
  return files.flatMap((file) => orThrow(parseFile(file)));
}

/** Null where the chart, or a file of its values, was not read. */
export async function renderRelease(
  source: Located,
  application: Rendered,
  from: ChartSource,
  build: Build,
): Promise<Rendered[] | null> {
  const options = at(source, 'helm');
  const settings = asObject(options.value);
  const expand = (text: unknown): string => withEnvironment(text, source, application);
  const written = textsOf(settings.valueFiles).map(expand);
  const names = written.filter((name) => !PLUGIN_SCHEME.test(name));
  const fileParameters = itemsAt(options, 'fileParameters');
  const pathOf = (parameter: Located): string => expand(at(parameter, 'path').value);

  const external = new Map<string, SourceFile[] | null>();
  for (const name of [...names, ...fileParameters.map(pathOf)].filter(isExternal))
    external.set(name, await externalFiles(name, application, build));
  const lacksValues = [...external.values()].includes(null);
  // What is not loaded here is still checked by itself.
  if (lacksValues && 'folder' in from) return null;
  const early = documentsOf(names.flatMap((name) => external.get(name) ?? [])).toReversed();
  const chart: Chart | null = await ('folder' in from
    ? loadChart(from.folder, from.repository, build)
    : loadRemoteChart(from, at(source, 'targetRevision'), [...inlineOverridesOf(source), ...early], build));
  if (!chart || lacksValues) return null;

  const find = 'folder' in from ? finderIn(from.repository, from.folder) : finderAmong(chart.files);
  function filesAt(name: string, mayLack: boolean): SourceFile[] {
    const files = external.get(name) ?? find(name);
    if (files.length === 0 && !mayLack)
      throw new UserError(
        `${readsAsPath(name) ? `Its Helm file ${shownPath(name)}` : 'One of its Helm files'} does not exist`,
      );
    for (const file of files) build.files.add(file);
    return files;
  }
  const files = names.flatMap((name) => filesAt(name, settings.ignoreMissingValueFiles === true));
  const release = {
    name: asText(settings.releaseName) ?? nameOf(application).name,
    namespace: asText(settings.namespace) ?? destinationNamespaceOf(application),
    values: [...documentsOf(files), ...inlineValuesOf(options)],
    assignments: [
      ...itemsAt(options, 'parameters').map((own) => assignmentOf(own, expand(at(own, 'value').value))),
      ...fileParameters.flatMap((own) =>
        filesAt(pathOf(own), false).map((file) => fileAssignmentOf(own, file)),
      ),
    ],
    apiVersions: textsOf(settings.apiVersions),
    kubeVersion: asText(settings.kubeVersion) ?? undefined,
    unknown: written
      .flatMap((name) => PLUGIN_SCHEME.exec(name)?.[1] ?? [])
      .map((scheme) => `Helm plugin ${scheme}`),
  };
  return renderChart(chart, release, build);
}
