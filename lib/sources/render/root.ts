import path from 'node:path';
import { compareReleases } from '../../model/release';
import { valuesAt } from '../../model/util/field-path';
import { asText, type JsonObject } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import { isWithin } from '../files/paths';
import {
  distributionOf,
  emptyNotes,
  fork,
  join,
  noteFailure,
  notePin,
  type Build,
  type Notes,
  type Rendered,
  type Tools,
} from './build';
import { deployerOf } from './deployers';
import { deployersIn, type EntryPoint } from './entry-points';
import { follow, indexObjects, type Followed } from './follow';
import { renderChart, type Release } from './helm';
import { loadChart } from './helm/load';
import { buildKustomization } from './kustomize';
import { at, type Located } from './located';
import type { Repository } from './repository';

/** One environment: an entry point that no other uses, with all that it deploys. */
export interface Root extends Followed, Notes {
  /** Null for standard input. */
  entry: EntryPoint | null;
  /** The real path that it is named for. */
  folder: string | null;
  /** Those of its objects that stand in plain files, which are checked as such. */
  plain: Set<Rendered>;
}

export interface RootSettings extends Tools {
  /** From `--values` and `--set`, for a chart that is an entry point. */
  chart: Pick<Release, 'values' | 'assignments'>;
  /** What plain files have beside an entry point, or failing that anywhere. */
  findWritten: (entry: EntryPoint) => Build['find'];
}

export function asRendered(object: Located<JsonObject>): Rendered {
  return { ...object, managedBy: [] };
}

async function topOf(
  { type, folder, repository, files, lent = [] }: EntryPoint,
  settings: RootSettings,
  build: Build,
): Promise<Rendered[]> {
  if (type === 'objects') return [...files, ...lent].flatMap(({ file }) => deployersIn(file).map(asRendered));
  if (type === 'kustomization') return buildKustomization({ folder, repository }, build);
  const chart = await loadChart(folder, repository, build);
  if (chart.manifest.type === 'library') return [];
  return (await renderChart(chart, { name: 'release-name', ...settings.chart }, build)) ?? [];
}

/** The folder that an object deploys, if that holds a path. */
function folderAround(real: string, { value }: Rendered, repository: Repository): string | undefined {
  const [written] = [['path'], ['source', 'path'], ['sources', 0, 'path']].flatMap((field) =>
    valuesAt(value.spec, field),
  );
  try {
    const folder = repository.find(repository.root, path.posix.join('.', asText(written) ?? '.'))?.real;
    return folder && isWithin(folder, real) && (written ?? value.kind === 'Kustomization')
      ? folder
      : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function notePinnedImages(objects: Rendered[], build: Build): void {
  for (const object of objects) {
    const pinned = distributionOf(build)?.ofDeployment(object.value);
    if (!pinned) continue;
    const own = fork(build);
    notePin(own, pinned.release, 'image', at(object, ...pinned.path));
    join(build, own, object.cluster);
  }
}

async function followInto(
  top: Rendered[],
  build: Build,
  root: Pick<Root, 'entry' | 'folder' | 'plain'>,
): Promise<Root> {
  const followed = await follow(top, build);
  notePinnedImages(followed.objects, build);
  return { ...build, ...followed, ...root };
}

async function renderOnce(entry: EntryPoint, settings: RootSettings): Promise<Root> {
  const { type, folder, repository, files } = entry;
  const build: Build = { ...settings, ...emptyNotes(), repository, find: settings.findWritten(entry) };
  const top = await topOf(entry, settings, build).catch((error: unknown) => {
    const advice =
      type === 'chart' && settings.chart.values.length === 0
        ? ' with its default values (--values gives others)'
        : '';
    noteFailure(build, repository.nameOf(folder), error, `The ${type} was not built${advice}.`);
    return [];
  });
  // A bootstrap deploys the folder that it stands in, and so has the last word on all that is there.
  for (const object of top.filter(({ value }) => deployerOf(value))) {
    const own = type === 'objects' ? object.placeOf([]).file : files[0]?.file;
    const around = own?.path && folderAround(own.path, object, repository);
    if (!around) continue;
    const { find } = indexObjects(top);
    const again: Build = { ...build, ...emptyNotes(), find: (wanted) => find(wanted) ?? build.find(wanted) };
    const root = await followInto([object], again, { entry, folder: around, plain: new Set([object]) });
    if (root.files.has(own)) return root;
  }
  const named = (entry.isFile && files[0]?.real) || folder;
  return followInto(top, build, { entry, folder: named, plain: new Set(type === 'objects' ? top : []) });
}

/** A chart's `.Capabilities` sees the pinned release too, which is known only once all is rendered. */
export async function renderRoot(entry: EntryPoint, settings: RootSettings): Promise<Root> {
  const root = await renderOnce(entry, settings);
  const [pinned] = root.pins.map(({ release }) => release).sort(compareReleases);
  if (!root.usesCapabilities || settings.releases.from || !pinned) return root;
  return renderOnce(entry, { ...settings, releases: { ...settings.releases, from: pinned } });
}

/** Objects from standard input, where no path leads anywhere. */
export function renderStream(objects: Rendered[], tools: Tools): Promise<Root> {
  const build: Build = { ...tools, ...emptyNotes(), repository: null, find: indexObjects(objects).find };
  const top = objects.filter(({ value }) => deployerOf(value));
  return followInto(top, build, { entry: null, folder: null, plain: new Set(top) });
}
