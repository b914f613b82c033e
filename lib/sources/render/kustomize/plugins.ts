import { maskName } from '../../../model/masking/shapes';
import { asObject, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import {
  at,
  describePlace,
  itemsAt,
  objectsIn,
  orThrow,
  parseFile,
  parseString,
  type Located,
} from '../located';
import { addFile, FILE_LISTS, stageEntries, stagePatch, stageSchema } from './file-fields';
import { withKeysAs } from './kustomization';
import { isRemote } from './remote-base';
import { stageFile, type Site } from './stage';

export const PLUGIN_LISTS = ['generators', 'transformers', 'validators'];

/** Builds a folder whose objects are the settings of plugins. */
export type FolderBuilder = (folder: string, site: Site) => Promise<Located<JsonObject>[]>;

const FILE_KEYS = ['path', 'paths', 'targetFilePath', 'replacements', 'files', 'envs', 'env'];

async function settingsAt(
  entry: Located,
  site: Site,
  buildFolder: FolderBuilder,
): Promise<Located<JsonObject>[]> {
  const inline = parseString(entry).documents.flatMap(objectsIn);
  if (inline.length > 0) return inline;
  const name = String(entry.value);
  const local = isRemote(name) ? undefined : site.repository.resolve(site.folder, name);
  if (local?.isFolder) return buildFolder(local.real, site);
  const file = site.stage.sources.get((await stageFile(name, entry, site)) ?? '');
  return file ? orThrow(parseFile(file)).flatMap(objectsIn) : [];
}

/** A built-in plugin's settings, with its files copied. */
async function stageBuiltIn(written: Located<JsonObject>, site: Site): Promise<unknown> {
  const settings = { ...written, value: withKeysAs(written.value, FILE_KEYS) };
  const { kind, paths, replacements, targetFilePath } = settings.value;
  const stageList = (list: string, key: string): Promise<unknown[]> =>
    stageEntries(itemsAt(settings, key), FILE_LISTS[list] ?? stagePatch, site);
  if (kind === 'HelmChartInflationGenerator')
    throw new UserError('Its chart is only built from helmCharts, so move it there');
  if (kind === 'ConfigMapGenerator') return FILE_LISTS.configMapGenerator?.(settings, site);
  if (kind === 'SecretGenerator') return FILE_LISTS.secretGenerator?.(settings, site);
  const target =
    targetFilePath &&
    (await stageSchema({ ...at(settings, 'targetFilePath'), value: { path: targetFilePath } }, site));
  const staged = await stagePatch(settings, site);
  return staged && target !== null
    ? {
        ...asObject(staged),
        ...(paths !== undefined && { paths: await stageList('patchesStrategicMerge', 'paths') }),
        ...(replacements !== undefined && { replacements: await stageList('replacements', 'replacements') }),
        ...(target !== undefined && { targetFilePath: asObject(target).path }),
      }
    : null;
}

/** Only Kustomize's built-in plugins run. Any other is a program, and counts as a source that was not read. */
export async function stagePlugins(
  entry: Located,
  site: Site,
  buildFolder: FolderBuilder,
): Promise<string[]> {
  const staged: string[] = [];
  for (const settings of await settingsAt(entry, site, buildFolder)) {
    const { apiVersion, kind } = settings.value;
    const own = apiVersion === 'builtin' ? await stageBuiltIn(settings, site) : null;
    if (own) staged.push(addFile(JSON.stringify(own), site));
    else site.layer.isPartial = true;
    if (apiVersion !== 'builtin')
      site.stage.build.unread.push({
        address: `plugin ${maskName(String(kind))}`,
        what: `what it makes or changes at ${describePlace(entry.placeOf([]))}`,
        advice:
          'No plugin is ever run. If it touches ASO resources, build with it yourself and pipe that in.',
      });
  }
  return staged;
}
