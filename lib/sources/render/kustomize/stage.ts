import path from 'node:path';
import { stableId } from '../../../model/stable-id';
import { asList, asObject, asText, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { toSlashes } from '../../files/paths';
import { distributionOf, noteFailure, notePin, readRemote, type Build } from '../build';
import type { Locator } from '../helm/locate';
import { at, type Located } from '../located';
import type { Repository, SourceFile } from '../repository';
import type { Job } from '../tool';
import { isRemote } from './remote-base';

/** One kustomization of a build. Its `fields` are what Kustomize will read, with every path leading to a copy. */
export interface Layer {
  /** From the working directory of the build. */
  staged: string;
  fields: JsonObject;
  written: Located<JsonObject>;
  /** What may have set a field, in the order in which it is applied. */
  patches: Patch[];
  /** Its resources, and those of its bases, by their staged paths. */
  resources: Set<string>;
  /** The files that its generators read, by the names of their keys. */
  generated: Map<string, SourceFile>;
  charts: Locator[];
  /** Whether objects are missing from it that a patch may be meant for. */
  isPartial: boolean;
  /** Whether a patch or a component is missing from it, which may be meant for any of its objects. */
  lacksPatches?: boolean;
}

/** A strategic merge patch, the operations of a JSON patch, or a replacement. */
export interface Patch {
  body: Located;
  target: JsonObject;
}

/** The copies that one run of Kustomize works on. It can reach nothing else. */
export interface Stage {
  build: Build;
  files: Job['files'];
  sources: Map<string, SourceFile>;
  /** Bases come before what builds on them. */
  layers: Map<string, Layer>;
}

/** Where a kustomization's paths start. */
export interface Site {
  stage: Stage;
  layer: Layer;
  folder: string;
  repository: Repository;
}

export function createStage(build: Build): Stage {
  return { build, files: new Map(), sources: new Map(), layers: new Map() };
}

export function createLayer(staged: string, written: Located<JsonObject>, fields: JsonObject): Layer {
  return {
    staged,
    written,
    fields,
    patches: [],
    resources: new Set(),
    generated: new Map(),
    charts: [],
    isPartial: false,
  };
}

export function stagedPath(real: string, { root, address }: Repository): string {
  return path.posix.join(address ? stableId(root) : 'repository', toSlashes(path.relative(root, real)));
}

/** Never the bare name, which Kustomize could take for a host. */
export function pathFrom({ staged }: Layer, to: string): string {
  return `./${path.posix.relative(staged, to)}`;
}

export function copy(file: SourceFile, staged: string, { build, files, sources }: Stage): string {
  build.files.add(file);
  files.set(staged, file.bytes);
  sources.set(staged, file);
  return staged;
}

/** Runs a step for one entry. If that fails, the entry is left out and the rest is still built. */
export async function orLeftOut<Result>(
  entry: Located,
  { stage, layer }: Site,
  step: () => Promise<Result | null>,
): Promise<Result | null> {
  const result = await step().catch((error: unknown) => {
    noteFailure(stage.build, entry.placeOf([]), error, 'This entry was left out.');
    return null;
  });
  if (result === null) layer.isPartial = true;
  return result;
}

/** Copies the file that a path or URL names, and gives its staged path. Null if it was not read. */
export async function stageFile(name: string, entry: Located, site: Site): Promise<string | null> {
  const { stage, folder, repository } = site;
  const { build } = stage;
  if (!isRemote(name)) {
    const { real, isFolder } = repository.resolve(folder, name);
    if (isFolder) throw new UserError(`${repository.nameOf(real)} is a folder, where a file belongs`);
    return copy(repository.read(real), stagedPath(real, repository), stage);
  }
  const own = distributionOf(build)?.atUrl(name);
  notePin(build, own?.release, 'url', entry);
  if (own?.isUpstream) return null;
  const file = await readRemote(build, { url: name, what: 'a file' }, () => build.remotes.file(name));
  return file && copy(file, `files/${stableId(file.key)}.yaml`, stage);
}

export function textsOf(list: unknown): string[] {
  return asList(list).flatMap((item) => asText(item) ?? []);
}

/** Kustomize's `images` overrides the tag of a release that is known only by its URL. */
export function noteImages(images: Located[], { build }: Stage): void {
  for (const image of images) {
    const { name, newTag } = asObject(image.value);
    notePin(build, distributionOf(build)?.ofImage([name, newTag].join(':')), 'image', at(image, 'newTag'));
  }
}
