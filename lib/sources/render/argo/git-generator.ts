import path from 'node:path';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import type { Build } from '../build';
import { at, holdsObject, itemsAt, orThrow, parseFile, type Located } from '../located';
import type { Repository } from '../repository';
import { globMatcher } from './glob';
import { filesBelow } from './listing';
import { madeFrom, overlay } from './overlay';
import type { Parameters } from './parameters';
import { repositoryOf } from './repositories';
import { scalarText } from './scalar';

function normalize(name: string): string {
  const safe = name.toLowerCase().replace(/[^-a-z\d.]/g, '-');
  return safe.slice(0, 253).replace(/^[-.]+|[-.]+$/g, '');
}

function pathParameters(generator: Located, isGo: boolean, folder: string, filename?: string): Parameters {
  const [basename, segments] = [path.posix.basename(folder), folder.split('/')];
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(filename && { filename, filenameNormalized: normalize(filename) }),
  };
  const own: JsonObject = isGo
    ? { path: { path: folder, segments, ...names } }
    : Object.fromEntries<string>([
        ['path', folder],
        ...Object.entries(names).map(([key, name]) => [`path.${key}`, name] as const),
        ...segments.map((segment, index) => [`path[${index}]`, segment] as const),
      ]);
  const prefix = asText(at(generator, 'pathParamPrefix').value);
  return madeFrom(generator, prefix ? { [prefix]: own } : own);
}

/** Git has no empty folder, and Argo CD lists no hidden one. */
function foldersOf(files: string[]): string[] {
  const folders = new Set<string>();
  for (const file of files)
    for (let own = path.posix.dirname(file); own !== '.' && !folders.has(own); own = path.posix.dirname(own))
      folders.add(own);
  return [...folders].filter((folder) => !/(^|\/)\./.test(folder)).sort();
}

function matchesIn(repository: Repository, generator: Located, type: 'directories' | 'files'): string[] {
  const patterns = itemsAt(generator, type).map(({ value }) => {
    const { path: written, exclude } = asObject(value);
    const pattern = type === 'files' ? path.posix.join('.', String(written)) : String(written);
    return { exclude, matches: globMatcher(pattern, type) };
  });
  const files = filesBelow(repository.root, repository);
  return (type === 'files' ? files : foldersOf(files)).filter((name) => {
    const matching = patterns.filter(({ matches }) => matches(name));
    return matching.length > 0 && !matching.some(({ exclude }) => exclude);
  });
}

/** Null where the repository was not read. */
export async function generateFromGit(
  generator: Located,
  isGo: boolean,
  what: string,
  build: Build,
): Promise<Parameters[] | null> {
  const { repoURL, revision } = asObject(generator.value);
  if (!asText(repoURL)) throw new UserError('A Git generator has no repoURL');
  const type = itemsAt(generator, 'directories').length > 0 ? 'directories' : 'files';
  const isIn = (own: Repository): boolean => matchesIn(own, generator, type).length > 0;
  const wanted = { url: scalarText(repoURL), revision: scalarText(revision), what, isIn };
  const repository = await repositoryOf(wanted, build);
  if (!repository) return null;
  return matchesIn(repository, generator, type).flatMap((name) => {
    if (type === 'directories') return pathParameters(generator, isGo, name);
    const file = repository.read(repository.resolve(repository.root, name).real);
    const [document = madeFrom(generator, {})] = orThrow(parseFile(file));
    // A manifest that serves as parameters is still to be checked as one.
    if (!('kind' in asObject(document.value) || 'apiVersion' in asObject(document.value)))
      build.files.add(file);
    const own = pathParameters(generator, isGo, path.posix.dirname(name), path.posix.basename(name));
    const entries = Array.isArray(document.value) ? itemsAt(document) : [document];
    return entries.filter(holdsObject).map((entry) => overlay(entry, own));
  });
}
