import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { Resource } from '../../model/resource';
import { groupBy, memoize, once, remember } from '../../model/util/collections';
import { readNamedFile } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { listSome } from '../../model/util/words';
import { checkText } from '../files';
import { patternsOf } from '../files/api-names';
import type { Checkout } from '../files/checkout';
import { KUSTOMIZATION_NAMES, MANIFEST_NAME } from '../files/file-names';
import type { CheckedFile, CheckedFiles } from '../files/found';
import { partOfFiles, type Part } from '../files/inventory';
import { asPatches } from '../files/patches';
import { isWithin, pathsDownTo, type OnPath } from '../files/paths';
import { MAX_FILE_MEGABYTES } from '../files/read-file';
import { MANIFESTS_SOURCE } from '../files/resource';
import { excluderOf } from '../files/skip-rules';
import type { Readers } from '../operator';
import { nameOf, type Rendered, type Tools } from './build';
import { isKustomization, patchFilesOf, type Candidate } from './entry-points';
import { asksForOperatorApis } from './helm/asks-for-apis';
import { orThrow, parseFile, textOf, type Located } from './located';
import { partsOf } from './parts';
import { OFFLINE, type Remotes } from './remote/remotes';
import { openRepository, type Repository, type SourceFile } from './repository';
import { renderStream, type Root, type RootSettings } from './root';
import { pathsUsedBy, renderRoots, rootFinder, writtenFinder, writtenIn } from './roots';
import type { Runner } from './runner';

const FILES_SHOWN = 5;

export interface RenderOptions {
  /** Files of values, and `key=value`, for each chart that is an entry point. */
  values?: string[];
  set?: string[];
  exclude?: string[];
  from?: string;
  target?: string;
  kubeVersion?: string;
  remotes?: Remotes;
  /** Texts to read in place of files, by their real paths. */
  edits?: ReadonlyMap<string, string>;
  onPath?: OnPath;
}

export interface Rendering {
  roots: Root[];
  parts: [source: string, part: Part][];
}

async function readValues(name: string, edits: RenderOptions['edits']): Promise<Located[]> {
  const text = await readNamedFile(name, 'the values', MAX_FILE_MEGABYTES);
  const real = realpathSync.native(name);
  const bytes = Buffer.from(edits?.get(real) ?? text);
  return orThrow(parseFile({ path: real, name, key: path.basename(name), bytes }));
}

function assignmentOf(text: string): NonNullable<RootSettings['chart']['assignments']>[number] {
  const file = { path: null, name: '--set', key: '--set', bytes: Buffer.alloc(0) };
  const value = text.split(',').map((own) => own.replace(/^[^=]*=/, ''));
  return { flag: 'set', text, by: { value, placeOf: () => ({ file, line: 1 }) } };
}

/** A hook passes only the files that changed, and a patch among them takes effect through its kustomization. */
function kustomizationsAbove(
  { named, files }: CheckedFiles,
  repositoryOf: (own: Checkout) => Repository,
): Candidate[] {
  const read = new Set(files.map(({ real }) => real));
  return [...named].flatMap(([{ real: start }, checkout]) =>
    pathsDownTo(start)
      .slice(0, -1)
      .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => path.join(folder, name)))
      .filter((real) => !read.has(real) && existsSync(real) && read.add(real))
      .flatMap((real) =>
        candidateAt(
          real,
          repositoryOf(isWithin(checkout.root, real) ? checkout : { ...checkout, root: path.dirname(real) }),
        ),
      )
      .filter((own) => patchFilesOf(own).some((patch) => read.has(patch))),
  );
}

/** Nothing for a file that a link leads to outside the repository, or that has gone. */
function candidateAt(real: string, repository: Repository): Candidate[] {
  try {
    return [{ real, repository, file: repository.read(repository.resolve(real, '.').real) }];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

export function sourceOf({ entry, folder }: Root): string {
  return (folder && entry?.repository.keyOf(folder).replace(/\/$/, '')) || MANIFESTS_SOURCE;
}

/** The objects of plain files that were followed, by the names of their files. */
function followedIn(roots: Root[]): Map<string, Rendered[]> {
  return groupBy(
    roots.flatMap(({ plain, followed }) => [...plain].filter((own) => followed.has(own))),
    (own) => own.placeOf([]).file.name,
  );
}

/** What stands in the patches or values of an object that was followed has been checked where it took effect. */
function withoutFollowed(file: CheckedFile, followed: Rendered[] = []): CheckedFile {
  if (!file.isEntry) return file;
  const hosts = groupBy(followed.map(nameOf), ({ name }) => name);
  const isInHost = ({ managedBy: [host] }: Resource): boolean =>
    hosts.get(host?.name ?? '')?.some(({ kind }) => host?.kind === kind) ?? false;
  return { ...file, resources: file.resources.filter((resource) => !isInHost(resource)) };
}

/** `plain` has the files that no build has used, by their folders. */
function unusedValuesNotice({ entry }: Root, plain: Map<string, CheckedFile[]>): string[] {
  const beside = (entry?.type === 'chart' && plain.get(entry.folder)) || [];
  const unused = beside
    .filter(({ real }) => /values.*\.ya?ml$/.test(path.basename(real)))
    .map(({ file }) => file);
  return unused.length > 0
    ? [`The chart was not rendered with ${listSome(unused, FILES_SHOWN)}. Name such a file with --values.`]
    : [];
}

/** A dashboard or a snapshot may be asked about another target than the charts saw. */
function withTargetOf(
  { templates }: Root,
  { operators, releases }: Tools,
): (own: [string, Part]) => [string, Part] {
  const renderedFor = asksForOperatorApis([...templates], operators) ? releases.target : null;
  return ([source, part]) => [source, { ...part, renderedFor }];
}

/** Each file under every folder above it. */
function indexByFolder(files: CheckedFile[]): Map<string, CheckedFile[]> {
  const index = new Map<string, CheckedFile[]>();
  for (const file of files)
    for (const folder of pathsDownTo(file.real)) {
      if (!index.has(folder)) index.set(folder, []);
      index.get(folder)?.push(file);
    }
  return index;
}

/** Builds the entry points among the files. What no build has used stays a plain file. */
export async function render(
  checked: CheckedFiles,
  options: RenderOptions,
  operators: Readers,
  runner: Runner,
): Promise<Rendering> {
  const { files, skipped } = checked;
  const { catalogue } = operators[0];
  const repositoryOf = memoize((checkout: Checkout) =>
    openRepository(checkout, options.edits, options.onPath),
  );
  const candidateOf = ({ real, checkout }: CheckedFile): Candidate[] =>
    checkout ? candidateAt(real, repositoryOf(checkout)) : [];
  const entries = files.filter(({ isEntry }) => isEntry);
  const candidates = [...entries.flatMap(candidateOf), ...kustomizationsAbove(checked, repositoryOf)];

  const excludes = excluderOf(options.exclude ?? [], '.');
  const tools: Tools = {
    operators,
    run: runner.run,
    remotes: options.remotes ?? OFFLINE,
    releases: {
      from: options.from,
      target: options.target ?? catalogue.releases.findLast(({ hasSchemas }) => hasSchemas)?.version ?? '',
    },
    kubeVersion: options.kubeVersion,
    isExcluded: memoize((real: string) => {
      if (skipped.some((own) => own.by === '--exclude' && isWithin(own.real, real))) return true;
      const name = [...checked.named.values()].find(({ root }) => isWithin(root, real))?.nameOf(real);
      const isFolder = !MANIFEST_NAME.test(real);
      if (!name || name === '.' || !excludes(name, isFolder)) return false;
      skipped.push({ real, path: name + (isFolder ? '/' : ''), by: '--exclude' });
      return true;
    }),
  };
  const values = (
    await Promise.all((options.values ?? []).map((name) => readValues(name, options.edits)))
  ).flat();
  const filesUnder = once(() => indexByFolder(files.filter(({ isSourceText }) => !isSourceText)));
  const findWritten = writtenFinder(candidates, ({ folder }) =>
    (filesUnder().get(folder) ?? []).flatMap(candidateOf).map(({ file }) => file),
  );
  // Those that are in no repository: a pipe, or what a link leads out to.
  const loose = entries.filter((own) => candidateOf(own).length === 0);
  const streams = loose.map(({ file, key, bytes = Buffer.alloc(0) }): SourceFile => ({
    path: null,
    name: file,
    key,
    bytes,
  }));
  const roots = [
    ...(await renderRoots(candidates, {
      ...tools,
      findWritten,
      chart: { values, assignments: options.set?.map(assignmentOf) },
    })),
    ...(streams.length > 0 ? [await renderStream(writtenIn(streams), tools)] : []),
  ];
  if ((options.values ?? options.set) && !roots.some(({ entry }) => entry?.type === 'chart'))
    throw new UserError(
      '--values and --set are for a chart, and no chart was found that nothing else deploys',
    );

  const used = new Set([
    ...roots.flatMap((root) => [...pathsUsedBy(root)]),
    ...values.map((own) => own.placeOf([]).file.path),
  ]);
  const patches = new Set(candidates.filter(isKustomization).flatMap(patchFilesOf));
  const followed = followedIn(roots);
  const plain = files
    .filter(({ real }) => !used.has(real))
    .map((file) => withoutFollowed(patches.has(file.real) ? asPatches(file) : file, followed.get(file.file)));
  const plainByFolder = groupBy(plain, ({ real }) => path.dirname(real));
  const rootAround = rootFinder(roots);
  const byPath = new Map(files.map((file) => [file.real, file]));
  const written = remember((file: SourceFile): CheckedFile | undefined => {
    const known = byPath.get(file.path ?? '');
    if (known || !MANIFEST_NAME.test(file.name) || !patternsOf(catalogue).anyPart.test(textOf(file)))
      return known;
    return checkText(textOf(file), file.name, operators, file.key);
  });
  const outside = loose
    .filter(({ real }) => /^(Chart\.yaml|[kK]ustomization(\.ya?ml)?)$/.test(path.basename(real)))
    .map(
      ({ file }) =>
        ({
          reason: 'build-failed',
          subject: file,
          message: 'It was not built, since a link leads to it out of the repository. Name its folder too.',
        }) as const,
    );
  const parts: Rendering['parts'] = [
    [MANIFESTS_SOURCE, { gaps: outside }],
    ...roots.flatMap((root): Rendering['parts'] => [
      ...partsOf(root, { operators, source: sourceOf(root), written }).map(withTargetOf(root, tools)),
      [sourceOf(root), { notices: unusedValuesNotice(root, plainByFolder) }],
    ]),
    ...plain.map((file): Rendering['parts'][number] => {
      const root = rootAround(file.real);
      return [root ? sourceOf(root) : MANIFESTS_SOURCE, partOfFiles([file])];
    }),
  ];
  return { roots, parts };
}
