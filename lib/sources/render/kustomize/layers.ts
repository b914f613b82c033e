import type { JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { isOwnRepository, readRemote } from '../build';
import { at, itemsAt, type Located } from '../located';
import { relativePath, type Entry, type Repository } from '../repository';
import { FILE_LISTS, stageEntries, stageSchema } from './file-fields';
import { HELM_KEYS, stageCharts } from './helm-charts';
import { kustomizationIn, readKustomization, withKeysAs } from './kustomization';
import { PLUGIN_LISTS, stagePlugins, type FolderBuilder } from './plugins';
import { isRemote, parseRemoteBase } from './remote-base';
import {
  copy,
  createLayer,
  noteImages,
  pathFrom,
  stagedPath,
  stageFile,
  type Layer,
  type Site,
  type Stage,
} from './stage';

const BASE_LISTS = ['resources', 'bases', 'components'];
const ADDING_LISTS = /^(resources|bases|generators|crds)$|Generator$/;
const KEYS = [
  ...BASE_LISTS,
  ...Object.keys(FILE_LISTS),
  ...PLUGIN_LISTS,
  ...HELM_KEYS,
  'openapi',
  'buildMetadata',
];

/** What Flux and Argo CD change in the kustomization that they build. */
export interface Overrides {
  /** They replace its own. */
  fields?: JsonObject;
  /** They follow its own entries, by the name of the list. An image replaces one of its name. */
  append?: Partial<Record<'patches' | 'components' | 'images' | 'replicas' | 'labels', Located[]>>;
}

export interface Walk {
  stage: Stage;
  /** The folders that build on this one, outermost first. */
  above: string[];
  buildFolder: FolderBuilder;
}

async function findBase(entry: Located, site: Site): Promise<[Entry, Repository] | null> {
  const [name, { build }] = [String(entry.value), site.stage];
  const remote = isRemote(name) ? parseRemoteBase(name) : undefined;
  if (!remote) return [site.repository.resolve(site.folder, name), site.repository];
  const repository =
    !remote.ref && isOwnRepository(remote.url, build)
      ? build.repository
      : await readRemote(build, { url: remote.url, what: 'a Kustomize base' }, () =>
          build.remotes.repository(remote),
        );
  return repository && [repository.resolve(repository.root, relativePath(remote.path)), repository];
}

async function stageBase(entry: Located, site: Site, walk: Walk): Promise<string | null> {
  const { layer, stage } = site;
  const name = String(entry.value);
  let staged: string | null;
  if (isRemote(name) && !parseRemoteBase(name)) staged = await stageFile(name, entry, site);
  else {
    const [found, repository] = (await findBase(entry, site)) ?? [];
    if (!found || !repository) return null;
    if (found.isFolder) {
      const base = await stageFolder(found.real, repository, walk);
      for (const resource of base.resources) layer.resources.add(resource);
      layer.isPartial ||= base.isPartial;
      return pathFrom(layer, base.staged);
    }
    staged = copy(repository.read(found.real), stagedPath(found.real, repository), stage);
  }
  if (staged) layer.resources.add(staged);
  return staged && pathFrom(layer, staged);
}

/** Copies all that a kustomization names, and points it at the copies. What cannot be had is left out, and noted. */
export async function stageLayer(
  original: Located<JsonObject>,
  { folder, repository }: Pick<Site, 'folder' | 'repository'>,
  walk: Walk,
  { fields, append = {} }: Overrides = {},
): Promise<Layer> {
  const { stage } = walk;
  const written = { ...original, value: withKeysAs(original.value, KEYS) };
  const layer = createLayer(stagedPath(folder, repository), written, { ...written.value, ...fields });
  const site = { stage, layer, folder, repository };
  const inner = { ...walk, above: [...walk.above, folder] };
  const isReplaced = (image: Located): boolean =>
    append.images?.some((own) => at(own, 'name').value === at(image, 'name').value) ?? false;
  const entriesOf = (key: string): Located[] => [
    ...itemsAt(written, key).filter((entry) => key !== 'images' || !isReplaced(entry)),
    ...(append[key as keyof typeof append] ?? []),
  ];
  async function stageList(
    key: string,
    stager: (entry: Located, own: Site) => Promise<unknown>,
  ): Promise<void> {
    // What is no list stays, for Kustomize to refuse.
    if (entriesOf(key).length === 0) return;
    const staged = await stageEntries(entriesOf(key), stager, site);
    layer.fields[key] = staged;
    layer.lacksPatches ||= staged.length < entriesOf(key).length && !ADDING_LISTS.test(key);
  }

  for (const key of BASE_LISTS) await stageList(key, (entry) => stageBase(entry, site, inner));
  for (const [key, stager] of Object.entries(FILE_LISTS)) await stageList(key, stager);
  for (const key of PLUGIN_LISTS)
    await stageList(key, (entry) => stagePlugins(entry, site, walk.buildFolder));
  for (const key of ['images', 'replicas', 'labels'])
    await stageList(key, ({ value }) => Promise.resolve(value));
  if (written.value.openapi)
    [layer.fields.openapi] = await stageEntries([at(written, 'openapi')], stageSchema, site);
  await stageCharts(site);
  noteImages(entriesOf('images'), stage);
  stage.layers.set(layer.staged, layer);
  return layer;
}

export async function stageFolder(
  folder: string,
  repository: Repository,
  walk: Walk,
  overrides?: Overrides,
): Promise<Layer> {
  const { above, stage } = walk;
  if (above.includes(folder)) {
    const way = [...above.slice(above.indexOf(folder)), folder].map(repository.nameOf);
    throw new UserError(`It closes a cycle: ${way.join(' → ')}`);
  }
  const known = stage.layers.get(stagedPath(folder, repository));
  if (known) return known;
  const file = kustomizationIn(folder, repository);
  if (!file)
    throw new UserError(
      `${repository.nameOf(folder)} has no kustomization.yaml. If it is a Git submodule, run: git submodule update --init`,
    );
  stage.build.files.add(file);
  return stageLayer(readKustomization(file), { folder, repository }, walk, overrides);
}
