import path from 'node:path';
import { maskText } from '../../../model/masking/mask-text';
import { asObject, asText } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { describeName, nameOf, readRemote, type Build, type Rendered } from '../build';
import { itemsAt } from '../located';
import type { Repository, SourceFile } from '../repository';
import { globMatcher, isGlob } from './glob';
import { filesBelow } from './listing';
import { repositoryOf } from './repositories';

/** The files that a path or a pattern names, from a chart or its repository. */
export type FileFinder = (name: string) => SourceFile[];

export function finderIn(repository: Repository, chartFolder: string): FileFinder {
  return (written) => {
    const start = written.startsWith('/') ? repository.root : chartFolder;
    const name = path.posix.join('.', written);
    const fixed = isGlob(name) ? (/^[^*?[{]*\//.exec(name)?.[0] ?? '') : name;
    const entry = repository.find(start, fixed);
    if (!entry) return [];
    if (!isGlob(name)) return [repository.read(entry.real)];
    return (entry.isFolder ? filesBelow(entry.real, repository) : [])
      .filter(globMatcher(name.slice(fixed.length), 'valueFiles'))
      .map((own) => repository.read(repository.resolve(entry.real, own).real));
  };
}

export function finderAmong(files: Map<string, SourceFile>): FileFinder {
  return (written) => {
    const matches = globMatcher(path.posix.join('.', written), 'valueFiles');
    return [...files.keys()].sort().flatMap((name) => (matches(name) ? (files.get(name) ?? []) : []));
  };
}

/** Whether it starts elsewhere than at the chart or its repository. */
export function isExternal(name: string): boolean {
  return /^(?:\$|https?:\/\/)/.test(name);
}

/** What a URL names, or `$NAME/path` in the source with that `ref`. Null where it was not read. */
export async function externalFiles(
  name: string,
  application: Rendered,
  build: Build,
): Promise<SourceFile[] | null> {
  const what = `values for ${describeName(nameOf(application))}`;
  const [, ref, rest = ''] = /^\$([^/]*)(.*)$/s.exec(name) ?? [];
  if (ref === undefined) {
    const file = await readRemote(build, { url: name, what }, () => build.remotes.file(name));
    return file && [file];
  }
  const sources = itemsAt(application, 'spec', 'sources').map(({ value }) => asObject(value));
  const source = sources.find((own) => own.ref === ref);
  if (!source) throw new UserError(`None of its sources has ref: ${maskText(ref)}`);
  const find = (repository: Repository): SourceFile[] => finderIn(repository, repository.root)(rest);
  const [url, revision] = [String(source.repoURL), asText(source.targetRevision) ?? ''];
  const repository = await repositoryOf({ url, revision, what, isIn: (own) => find(own).length > 0 }, build);
  return repository && find(repository);
}
