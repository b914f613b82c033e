import { covers } from '../../../model/release';
import { remember } from '../../../model/util/collections';
import { asList, asObject, type JsonObject } from '../../../model/util/json';
import type { Build } from '../build';
import { textOf, type Located } from '../located';
import type { Output } from '../output';
import type { SourceFile } from '../repository';
import type { Job } from '../tool';

export interface Chart {
  /** Its Chart.yaml as Helm is to read it. */
  manifest: JsonObject;
  /** By their paths in the chart, without its subcharts'. */
  files: Map<string, SourceFile>;
  /** Where its default values are written, the highest first, if not in its values.yaml. */
  defaults?: Located[];
  subcharts: Chart[];
  /** The dependencies that were not read. */
  missing: Missing[];
}

export interface Missing {
  /** Tells it from all others. */
  id: string;
  name: string;
  /** Says on the build that it is deployed, with the `image` of its values. */
  note: (build: Build, image: unknown) => void;
}

const PLACEHOLDER_KIND = 'AsoReadyPlaceholder';

export function chartsIn(chart: Chart): Chart[] {
  return [chart, ...chart.subcharts.flatMap(chartsIn)];
}

export const templatesOf = remember((chart: Chart): SourceFile[] =>
  chartsIn(chart).flatMap(({ files }) =>
    [...files].flatMap(([name, file]) => (name.startsWith('templates/') ? file : [])),
  ),
);

export function someFileHas(chart: Chart, pattern: RegExp): boolean {
  return chartsIn(chart).some(({ files }) => [...files.values()].some((file) => pattern.test(textOf(file))));
}

/** Helm refuses a chart that lacks a dependency. This one prints a single object, and only if the values enable it. */
function placeholderFiles({ id, name }: Missing): [string, string][] {
  const object = `kind: ${PLACEHOLDER_KIND}\napiVersion: v1\nmetadata:\n  name: "${id}-{{ .Template.Name | adler32sum }}"\nid: "${id}"\nimage: {{ toJson .Values.image }}\n`;
  return [
    ['Chart.yaml', JSON.stringify({ apiVersion: 'v2', name, version: '0.0.0' })],
    ['templates/placeholder.yaml', object],
  ];
}

/** A schema is left out, since Helm would fetch what it refers to. */
export const filesOf = remember((chart: Chart): Job['files'] => {
  const inner = [...chart.subcharts.map(filesOf), ...chart.missing.map(placeholderFiles)];
  return new Map<string, Buffer | string>([
    ...[...chart.files].flatMap(([name, { bytes }]) =>
      /^(values\.schema\.json|requirements\.(yaml|lock)|Chart\.lock)$/i.test(name)
        ? []
        : [[name, bytes] as const],
    ),
    ['Chart.yaml', JSON.stringify(chart.manifest)],
    ...inner.flatMap((files, index) =>
      [...files].map(([name, content]) => [`charts/sub${index}/${name}`, content] as const),
    ),
  ]);
});

export function missingIn(chart: Chart): Missing[] {
  return chartsIn(chart).flatMap(({ missing }) => missing);
}

/** Notes the missing dependencies that are enabled, and takes their placeholders out. */
export function withoutPlaceholderCharts(outputs: Output[], charts: Chart[], build: Build): Output[] {
  const missing = charts.flatMap(missingIn);
  if (missing.length === 0) return outputs;
  return outputs.filter(({ value: { kind, id, image } }) => {
    if (kind === PLACEHOLDER_KIND) missing.find((own) => own.id === id)?.note(build, image);
    return kind !== PLACEHOLDER_KIND;
  });
}

const asksForApis = remember((chart: Chart) => someFileHas(chart, /Capabilities/));

/** The operator's APIs in a release, for a chart that asks. Helm matches them literally, so each comes in both forms. */
export function capabilitiesOf(chart: Chart, release: string, build: Build): string[] {
  if (!asksForApis(chart)) return [];
  build.usesCapabilities = true;
  const names = build.operators[0].catalogue.kinds.flatMap(({ group, kind, versions }) =>
    [...versions.values()]
      .filter(({ served }) => covers(served, release))
      .flatMap(({ name }) => [`${group}/${name}`, `${group}/${name}/${kind}`]),
  );
  return [...new Set(names)];
}

/** The file that Helm calls `app/charts/db/templates/server.yaml`. A subchart goes by its alias. */
export function fileCalled(chart: Chart, called: string): SourceFile | undefined {
  const [, inner, rest = ''] = /^[^/]+\/(?:charts\/(?=([^/]+)\/))?(.*)$/.exec(called) ?? [];
  if (inner === undefined) return chart.files.get(rest);
  const name =
    asList(chart.manifest.dependencies)
      .map(asObject)
      .find(({ alias }) => alias === inner)?.name ?? inner;
  const subchart = chart.subcharts.find(({ manifest }) => manifest.name === name);
  return subchart && fileCalled(subchart, rest);
}
