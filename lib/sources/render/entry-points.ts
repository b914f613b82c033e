import path from 'node:path';
import { partition } from 'es-toolkit/array';
import { groupBy, remember, uniqueBy } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import { KUSTOMIZATION_NAMES } from '../files/file-names';
import { PATCH_LISTS } from '../files/patches';
import { isWithin, pathsDownTo } from '../files/paths';
import { nameOf } from './build';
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
  /** More of its files, which a kustomization elsewhere lists too. */
  lent?: Candidate[];
  /** Set where its one file is an environment, and others stand beside it. */
  isFile?: boolean;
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

/** Those that define an object which another defines too, so that no one cluster can have both. */
function rivalsAmong(files: Candidate[]): Set<Candidate> {
  const defined = files.flatMap((candidate) =>
    deployersIn(candidate.file)
      .map((object) => nameOf({ ...object, managedBy: [] }))
      // Those are likelier a release and its patches.
      .filter(({ kind }) => kind !== 'HelmRelease')
      .map((name) => ({ candidate, name: JSON.stringify(name) })),
  );
  return new Set(
    [...groupBy(defined, ({ name }) => name).values()]
      .map((alike) =>
        uniqueBy(
          alike.map(({ candidate }) => candidate),
          ({ real }) => real,
        ),
      )
      .filter(({ length }) => length > 1)
      .flat(),
  );
}

/** Plain files belong to the outermost folder that has such a file, unless that holds several environments. */
function groupObjects(files: Candidate[]): EntryPoint[] {
  const folders = new Set(files.map(({ real }) => path.dirname(real)));
  const outermost = ({ real }: Candidate): string =>
    pathsDownTo(real).find((own) => folders.has(own)) ?? real;
  return [...groupBy(files, outermost)].flatMap(([folder, own]): EntryPoint[] => {
    const entry: EntryPoint = { type: 'objects', folder, repository: own[0].repository, files: own };
    if (path.basename(folder) !== 'clusters' && rivalsAmong(own).size === 0) return [entry];
    const [here, below] = partition(own, ({ real }) => path.dirname(real) === folder);
    const rivals = rivalsAmong(here);
    const rest = here.filter((candidate) => !rivals.has(candidate));
    return [
      ...(rest.length > 0 ? [{ ...entry, files: rest }] : []),
      ...[...rivals].map((candidate) => ({ ...entry, files: [candidate], isFile: true })),
      ...groupObjects(below),
    ];
  });
}

/** A cluster's folder without a kustomization deploys all its files, whoever else lists one. By that folder. */
function lentIn(candidates: Candidate[]): Map<string, Candidate[]> {
  const kustomizations = candidates.filter(isKustomization);
  const listed = new Set(kustomizations.flatMap(basesOf));
  const listing = new Set(kustomizations.map(({ real }) => path.dirname(real)));
  const lent = candidates.filter(
    (own) =>
      listed.has(own.real) &&
      !listing.has(path.dirname(own.real)) &&
      CLUSTER_FOLDER.test(own.file.key) &&
      typeOf(own) === 'objects',
  );
  return groupBy(lent, ({ real }) => path.dirname(real));
}

/** Gives the entry points to build next, among the files that are still open. */
export function entryPointsOf(
  candidates: Candidate[],
): (isOpen: (candidate: Candidate) => boolean) => EntryPoint[] {
  const [rankOf, lent] = [rankerOf(candidates), lentIn(candidates)];
  const withLent = (entry: EntryPoint): EntryPoint => ({
    ...entry,
    lent: entry.isFile ? [] : lent.get(entry.folder)?.filter((own) => !entry.files.includes(own)),
  });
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
      ...groupObjects(next.flatMap(({ candidate, type }) => (type === 'objects' ? candidate : []))).map(
        withLent,
      ),
    ];
  };
}
