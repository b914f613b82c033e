import path from 'node:path';
import { groupBy, remember } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import { KUSTOMIZATION_NAMES } from '../files/file-names';
import { PATCH_LISTS } from '../files/patches';
import { isWithin, pathsDownTo } from '../files/paths';
import { deployerOf } from './deployers';
import { textsOf } from './kustomize/stage';
import { itemsAt, objectsIn, parseFile, textOf } from './located';
import type { Repository, SourceFile } from './repository';

/** A file under the named paths, by its real path. */
export interface Candidate {
  real: string;
  repository: Repository;
  file: SourceFile;
}

export interface EntryPoint {
  /** `objects`: plain files with objects of Flux or Argo CD. */
  type: 'kustomization' | 'chart' | 'objects';
  folder: string;
  repository: Repository;
  /** The files that make it one. */
  files: Candidate[];
}

const CLUSTER_FOLDER = /(^|\/)(clusters?|flux-system|bootstrap)(\/|$)/;
const TARGET = /^[\s-]*(?:path|chart):[ \t]*["']?([\w./-]*[\w.])(?=\/?["'\s]|\/[${*]|\/?$)/gm;

export const deployersIn = remember((file: SourceFile) =>
  parseFile(file)
    .documents.flatMap(objectsIn)
    .filter(({ value }) => deployerOf(value)),
);

export function isKustomization({ real, file }: Candidate): boolean {
  return KUSTOMIZATION_NAMES.includes(path.basename(real)) && deployersIn(file).length === 0;
}

function isComponent({ file }: Candidate): boolean {
  return asObject(parseFile(file).documents[0]?.value).kind === 'Component';
}

/** The real paths of the files that a kustomization lists as patches. */
export function patchFilesOf({ real, file }: Candidate): string[] {
  const [document] = parseFile(file).documents;
  const entries = document ? PATCH_LISTS.flatMap((key) => itemsAt(document, key)) : [];
  return textsOf(entries.map(({ value }) => asObject(value).path ?? value)).map((name) =>
    path.resolve(real, '..', name),
  );
}

function basesOf({ real, file }: Candidate): string[] {
  const { resources, bases, components } = asObject(parseFile(file).documents[0]?.value);
  return [resources, bases, components].flatMap(textsOf).map((name) => path.resolve(real, '..', name));
}

function typeOf(candidate: Candidate): EntryPoint['type'] | null {
  if (isKustomization(candidate)) return isComponent(candidate) ? null : 'kustomization';
  if (path.basename(candidate.real) === 'Chart.yaml') return 'chart';
  return deployersIn(candidate.file).length > 0 ? 'objects' : null;
}

/**
 * Lower for what is likelier to be a root. Only rendering shows what is one, so this decides
 * no result: it saves building by itself what another is about to use.
 */
function rankerOf(candidates: Candidate[]): (candidate: Candidate, type: EntryPoint['type']) => number {
  const kustomizations = candidates.filter(isKustomization);
  const included = new Set([
    ...kustomizations.flatMap((own) => [...basesOf(own), ...patchFilesOf(own)]),
    ...candidates
      .filter(({ real }) => path.basename(real) === 'Chart.yaml')
      .flatMap(({ real }) =>
        ['templates', 'charts'].map((name) => path.resolve(real, '..', name) + path.sep),
      ),
  ]);
  const targets = groupBy(
    candidates.flatMap(({ real, file, repository }) =>
      [...textOf(file).matchAll(TARGET)].map(([, name = '']) => ({
        by: real,
        target: path.join(repository.root, name),
      })),
    ),
    ({ target }) => target,
  );
  return ({ real, file }, type) => {
    const own = type === 'objects' ? real : path.dirname(real);
    const way = pathsDownTo(own);
    if (included.has(own) || way.some((folder) => included.has(folder + path.sep))) return 6;
    const isTarget = way.some((folder) => targets.get(folder)?.some(({ by }) => !isWithin(own, by)));
    if (CLUSTER_FOLDER.test(file.key) && type !== 'chart') return Number(isTarget);
    return 2 + 2 * Number(isTarget) + Number(type === 'chart');
  };
}

/** Plain files belong to the outermost folder that has such a file. */
function groupObjects(files: Candidate[]): EntryPoint[] {
  const folders = new Set(files.map(({ real }) => path.dirname(real)));
  const outermost = ({ real }: Candidate): string =>
    pathsDownTo(real).find((own) => folders.has(own)) ?? real;
  return [...groupBy(files, outermost)].map(([folder, own]) => ({
    type: 'objects',
    folder,
    repository: own[0].repository,
    files: own,
  }));
}

/** Gives the entry points to build next, among the files that are still open. */
export function entryPointsOf(
  candidates: Candidate[],
): (isOpen: (candidate: Candidate) => boolean) => EntryPoint[] {
  const rankOf = rankerOf(candidates);
  const ranked = candidates.flatMap((candidate) => {
    const type = typeOf(candidate);
    return type ? { candidate, type, rank: rankOf(candidate, type) } : [];
  });
  return (isOpen) => {
    const ranks = groupBy(
      ranked.filter(({ candidate }) => isOpen(candidate)),
      ({ rank }) => rank,
    );
    const next = ranks.get(Math.min(...ranks.keys())) ?? [];
    return [
      ...next.flatMap(({ candidate, type }) =>
        type === 'objects'
          ? []
          : {
              type,
              folder: path.dirname(candidate.real),
              repository: candidate.repository,
              files: [candidate],
            },
      ),
      ...groupObjects(next.flatMap(({ candidate, type }) => (type === 'objects' ? candidate : []))),
    ];
  };
}
