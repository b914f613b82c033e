import path from 'node:path';
import { asList, asObject, asText, type JsonObject } from '../../../model/util/json';
import { at, itemsAt, parseFile, parseString, type Located } from '../located';
import { withKeysAs } from './kustomization';
import { isRemote } from './remote-base';
import { orLeftOut, pathFrom, stageFile, type Site } from './stage';

/** Gives the entry as Kustomize is to read it, with its files copied. Null leaves it out. */
type EntryStager = (entry: Located, site: Site) => Promise<unknown>;

async function stagePath(entry: Located, site: Site): Promise<string | null> {
  const staged = await stageFile(String(entry.value), entry, site);
  return staged && pathFrom(site.layer, staged);
}

function documentsAt(staged: string, { stage, layer }: Site): Located[] {
  const file = stage.sources.get(path.posix.join(layer.staged, staged));
  return file ? parseFile(file).documents : [];
}

function notePatches(bodies: Located[], target: unknown, { layer }: Site): void {
  for (const body of bodies) layer.patches.push({ body, target: asObject(target) });
}

function withFolded(entry: Located, keys: string[]): Located<JsonObject> {
  return { ...entry, value: withKeysAs(entry.value, keys) };
}

export const stagePatch: EntryStager = async (written, site) => {
  const entry = withFolded(written, ['path']);
  if (!entry.value.path) {
    notePatches(parseString(at(entry, 'patch')).documents, entry.value.target, site);
    return entry.value;
  }
  const staged = await stagePath(at(entry, 'path'), site);
  if (staged) notePatches(documentsAt(staged, site), entry.value.target, site);
  return staged && { ...entry.value, path: staged };
};

/** Its text or its path. Kustomize takes for a path whatever is no object, so an inline one gets a file too. */
const stageMergePatch: EntryStager = async (entry, site) => {
  const { documents } = parseString(entry);
  if (!documents.some(({ value }) => typeof value === 'object')) {
    const staged = await stagePath(entry, site);
    if (staged) notePatches(documentsAt(staged, site), undefined, site);
    return staged;
  }
  notePatches(documents, undefined, site);
  return addFile(String(entry.value), site);
};

/** Returns the path by which the kustomization names it. */
export function addFile(content: string, { stage, layer }: Site): string {
  const staged = `inline/${stage.files.size}.yaml`;
  stage.files.set(staged, content);
  return pathFrom(layer, staged);
}

/** One from a file is written out, so that it can be dropped by itself. */
const stageReplacement: EntryStager = async (written, site) => {
  const entry = withFolded(written, ['path']);
  const staged = entry.value.path ? await stagePath(at(entry, 'path'), site) : undefined;
  if (staged === null) return null;
  const documents = staged ? documentsAt(staged, site) : [entry];
  const replacements = documents.flatMap((own) => (Array.isArray(own.value) ? itemsAt(own) : own));
  notePatches(replacements, undefined, site);
  return replacements.map(({ value }) => ({ ...withKeysAs(value, ['path']), path: undefined }));
};

/** A Secret's files are often kept out of Git, and no finding depends on them. */
function generatorStager(isSecret: boolean): EntryStager {
  return async (written, site) => {
    const entry = withFolded(written, ['files', 'envs', 'env']);
    async function stageSource(source: Located, hasKey: boolean): Promise<string[]> {
      const [, key, name = ''] =
        (hasKey ? /^(?:([\w.-]+)=)?(.*)$/s : /^()(.*)$/s).exec(String(source.value)) ?? [];
      const staged = await orLeftOut(source, site, async () =>
        isSecret && (isRemote(name) || !site.repository.find(site.folder, name))
          ? ''
          : stageFile(name, source, site),
      );
      const file = staged && site.stage.sources.get(staged);
      if (!file) return [];
      // No build shows the manifests in a Secret, as for a ClusterResourceSet, so they stay plain files.
      if (isSecret && parseFile(file).documents.some(({ value }) => asObject(value).apiVersion))
        site.stage.build.files.delete(file);
      const own = key || path.posix.basename(name);
      site.layer.generated.set(own, file);
      return [`${hasKey ? `${own}=` : ''}${pathFrom(site.layer, staged)}`];
    }
    const [files, envs]: [string[], string[]] = [[], []];
    for (const source of itemsAt(entry, 'files')) files.push(...(await stageSource(source, true)));
    for (const source of [...itemsAt(entry, 'envs'), ...(asText(entry.value.env) ? [at(entry, 'env')] : [])])
      envs.push(...(await stageSource(source, false)));
    return { ...entry.value, files, envs, env: undefined };
  };
}

export const stageGenerator = generatorStager(false);

/** The lists of a kustomization that name files, but for its resources and plugins. */
export const FILE_LISTS: Record<string, EntryStager> = {
  patchesStrategicMerge: stageMergePatch,
  patches: stagePatch,
  patchesJson6902: stagePatch,
  replacements: stageReplacement,
  configMapGenerator: stageGenerator,
  secretGenerator: generatorStager(true),
  crds: stagePath,
  configurations: stagePath,
};

export async function stageEntries(entries: Located[], stager: EntryStager, site: Site): Promise<unknown[]> {
  const staged: unknown[] = [];
  for (const entry of entries) {
    const own = await orLeftOut(entry, site, async () => (await stager(entry, site)) ?? null);
    if (own !== null) staged.push(...(Array.isArray(own) ? asList(own) : [own]));
  }
  return staged;
}

export const stageSchema: EntryStager = async (written, site) => {
  const entry = withFolded(written, ['path']);
  if (!entry.value.path) return entry.value;
  const staged = await stagePath(at(entry, 'path'), site);
  return staged && { ...entry.value, path: staged };
};
