import path from 'node:path';
import { once, remember } from '../../../model/util/collections';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { toSlashes } from '../../files/paths';
import { noteUnproved, type Build, type Rendered } from '../build';
import { explainFailure } from '../failure';
import { withoutPlaceholderCharts } from '../helm/chart';
import { at, itemsAt, parseString, type Located } from '../located';
import { parseOutput, type Output } from '../output';
import type { Repository, SourceFile } from '../repository';
import { ToolError } from '../tool';
import { stageFolder, stageLayer, type Overrides, type Walk } from './layers';
import { layersAround } from './layers-around';
import { originFinder, locateBuilt, throughPatches, type Origin } from './locate';
import { dropLostEntries } from './lost-targets';
import { createLayer, createStage, type Layer, type Stage } from './stage';

export type { Overrides } from './layers';

const ORIGIN = 'config.kubernetes.io/origin';
const MAX_PLUGIN_DEPTH = 10;

/** With the YAML that Kustomize printed for it, which is what Flux substitutes in. */
export type Built = Rendered & { text: string };

export interface Target extends Overrides {
  folder: string;
  repository: Repository;
  /** For a folder without a kustomization: the real paths to build, and what asks for that. */
  listing?: { entries: string[]; by: Located };
}

export const withoutOrigin = remember((value: JsonObject): { value: JsonObject; origin: Origin } => {
  const { annotations, ...metadata } = asObject(value.metadata);
  const { [ORIGIN]: origin, ...others } = asObject(annotations);
  if (typeof origin !== 'string') return { value, origin: {} };
  const kept = Object.keys(others).length > 0 ? { ...metadata, annotations: others } : metadata;
  return { value: { ...value, metadata: kept }, origin: parseOutput(origin, 'kustomize')[0]?.value ?? {} };
});

function fileNamed(name: string, { sources }: Stage): SourceFile | undefined {
  const end = name.replace(/^(\.{1,2}\/)+|^.*\/work\//, '');
  return [...sources].find(([staged]) => staged === end || staged.endsWith(`/${end}`))?.[1];
}

async function run(top: Layer, stage: Stage): Promise<Output[]> {
  const { build, layers } = stage;
  top.fields.buildMetadata = ['originAnnotations'];
  for (;;) {
    const files = new Map(stage.files);
    // A kustomization with nothing left in it would fail.
    for (const { staged, fields } of layers.values())
      files.set(
        `${staged}/kustomization.yaml`,
        JSON.stringify({ ...fields, resources: fields.resources ?? [] }),
      );
    const usesHelm = [...layers.values()].some(({ charts }) => charts.length > 0);
    try {
      // Flux builds so too. Every path has been confined to the repository.
      const args = [`./${top.staged}`, '--load-restrictor=LoadRestrictionsNone'];
      return await build.run({ tool: 'kustomize', args, files, usesHelm });
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const changed = top.isPartial && dropLostEntries(stage, error.stderr);
      if (!changed)
        throw explainFailure(error, (name) => fileNamed(name, stage), [...stage.sources.values()]);
      build.notices.push(
        `Skipped what ${changed.written.placeOf([]).file.name} changes in sources that were not read.`,
      );
    }
  }
}

/** A patch may be meant for what was left out, and what was left out may be a patch. */
function noteUnprovedLayers({ build, layers, sources }: Stage, top: Layer): void {
  const cause = 'A part of it was not read: run again with --fetch or --repo, or change it by hand.';
  for (const { isPartial, lacksPatches, fields, written, patches } of layers.values()) {
    if (lacksPatches) noteUnproved(build, sources.values(), cause);
    if (!isPartial && !(top.isPartial && fields.kind === 'Component')) continue;
    const files = [written, ...patches.map(({ body }) => body)].map((own) => own.placeOf([]).file);
    noteUnproved(build, files, cause);
  }
}

async function buildAt(
  { folder, repository, listing, ...overrides }: Target,
  build: Build,
  depth: number,
): Promise<Built[]> {
  if (depth > MAX_PLUGIN_DEPTH) throw new UserError('Its generators or transformers form a cycle');
  const stage = createStage(build);
  const walk: Walk = {
    stage,
    above: [],
    buildFolder: (own, site) => buildAt({ folder: own, repository: site.repository }, build, depth + 1),
  };
  const resources = listing?.entries.map((entry) => `./${toSlashes(path.relative(folder, entry))}`);
  const top = await (listing
    ? stageLayer(
        { value: { resources }, placeOf: () => listing.by.placeOf([]) },
        { folder, repository },
        walk,
        overrides,
      )
    : stageFolder(folder, repository, walk, overrides));
  noteUnprovedLayers(stage, top);
  const charts = [...stage.layers.values()].flatMap((layer) => layer.charts.map(({ chart }) => chart));
  return withoutPlaceholderCharts(await run(top, stage), charts, build).map(({ value: printed, text }) => {
    const { value, origin } = withoutOrigin(printed);
    const placeOf = locateBuilt(value, origin, top, stage);
    const builtThrough = once(() => layersAround(origin, placeOf([]).file, top, stage));
    return { value, text, managedBy: [], builtThrough, placeOf };
  });
}

/** What `kustomize build` gives for a folder, less what could not be read. */
export function buildKustomization(target: Target, build: Build): Promise<Built[]> {
  return buildAt(target, build, 0);
}

/** Applies the inline `patches` and the `images` of a post-renderer to what Helm printed. */
export async function postRender(objects: Rendered[], settings: Located, build: Build): Promise<Rendered[]> {
  const entries = itemsAt(settings, 'patches').filter(({ value }) => isObject(value));
  const { images, patchesStrategicMerge, patchesJson6902 } = asObject(settings.value);
  const older = [
    ...[patchesStrategicMerge ?? []].flat().map((patch) => ({ patch })),
    ...[patchesJson6902 ?? []].flat().map(asObject),
  ].map((own: JsonObject) => ({ patch: JSON.stringify(own.patch), target: own.target }));
  const patches = [
    ...entries.map(({ value }) => ({ patch: asObject(value).patch, target: asObject(value).target })),
    ...older,
  ];
  const stage = createStage(build);
  const top = createLayer('chart', { ...settings, value: {} }, { resources: ['all.yaml'], patches, images });
  stage.layers.set(top.staged, top);
  stage.files.set('chart/all.yaml', objects.map(({ value }) => `---\n${JSON.stringify(value)}\n`).join(''));
  const applied = entries.flatMap((entry) =>
    parseString(at(entry, 'patch')).documents.map((body) => ({
      body,
      target: asObject(at(entry, 'target').value),
    })),
  );
  const findOrigin = originFinder(objects);
  return (await run(top, stage)).map((output) => {
    const { value } = withoutOrigin(output.value);
    const before = findOrigin(value) ?? { ...settings, managedBy: [] };
    return {
      ...before,
      value,
      placeOf: throughPatches(
        value,
        () => before,
        () => applied,
      ),
    };
  });
}
