import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { remember } from '../../../model/util/collections';
import { causeOf, decodeText, readBytes } from '../../../model/util/read-text';
import { UserError } from '../../../model/util/user-error';
import { STANDARD_INPUT } from '../../../sources/files/find-files';
import { MAX_FILE_MEGABYTES } from '../../../sources/files/read-file';
import { manifestsReader, type Manifests, type ManifestsRequest } from '../../../sources/manifests';
import type { Readers } from '../../../sources/operator';
import type { EntryPoint } from '../../../sources/render/entry-points';
import { pathsUsedBy } from '../../../sources/render/roots';

export const VALUES_FILE = /values.*\.ya?ml$/;

/** Texts in place of files, by their real paths. */
export type Edits = ReadonlyMap<string, string>;

export interface Reading extends Manifests {
  /** Whether the user asked for it. What only the others hold is built for the proof, and never edited. */
  isNamed: boolean;
  /** The real paths of the files of values that it was given. */
  values: string[];
}

export type Reader = (edits: Edits) => Promise<Reading>;

/** A pipe can be read only once, so its text stands among the edits from the start. */
export async function readStreams({ paths, standardInput }: ManifestsRequest): Promise<Edits> {
  const texts = new Map<string, string>();
  for (const named of new Set(paths)) {
    try {
      const stats = named === STANDARD_INPUT ? null : statSync(named);
      if (stats?.isFile() || stats?.isDirectory()) continue;
      const bytes = await readBytes(stats ? named : standardInput, MAX_FILE_MEGABYTES);
      texts.set(path.normalize(named), decodeText(bytes));
    } catch (error) {
      throw new UserError(`Cannot read ${named}: ${causeOf(error)}`);
    }
  }
  return texts;
}

export function readerOf(request: ManifestsRequest, isNamed: boolean, operators: Readers): Reader {
  const read = manifestsReader(request, operators);
  return remember(async (edits: Edits) => ({
    ...(await read({ edits })),
    isNamed,
    values: request.values?.map((name) => realpathSync.native(name)) ?? [],
  }));
}

function chartsOf({ roots }: Reading): EntryPoint[] {
  return roots.flatMap(({ entry }) => (entry?.type === 'chart' ? entry : []));
}

/** Each file of values beside a chart is taken for an environment, unless the user says which values count. */
export function valuesReaders(named: Reading, request: ManifestsRequest, operators: Readers): Reader[] {
  const used = new Set(named.roots.flatMap((root) => [...pathsUsedBy(root)]));
  return ((request.values ?? request.set) ? [] : chartsOf(named)).flatMap(({ folder, repository }) =>
    named.files.files
      .filter(
        ({ real }) =>
          path.dirname(real) === folder && VALUES_FILE.test(path.basename(real)) && !used.has(real),
      )
      .map(({ file }) =>
        readerOf({ ...request, paths: [repository.nameOf(folder)], values: [file] }, true, operators),
      ),
  );
}

/** An edit can reach all of its repository, whatever was named or excluded. */
export function repositoryReaders(named: Reading, request: ManifestsRequest, operators: Readers): Reader[] {
  const [{ files }, charts] = [named, chartsOf(named)];
  const whole = new Set([...files.named.keys()].map(({ real }) => real));
  const isAllRead = (root: string): boolean => whole.has(root) && !request.exclude;
  // Without Git the working directory stands for the repository, and these are none.
  const isTooWide = (root: string): boolean => root === homedir() || root === path.dirname(root);
  return [...new Set(files.named.values())]
    .filter(({ root }) => !isAllRead(root) && !isTooWide(root))
    .map(({ root, nameOf }): Reader => {
      const unset = { exclude: undefined, values: undefined, set: undefined };
      const read = readerOf({ ...request, ...unset, paths: [nameOf(root)] }, false, operators);
      return async (edits) => {
        const reading = await read(edits);
        // A chart that was named has been built with the values that it needs.
        const others = reading.roots.filter(
          ({ entry }) => entry?.type !== 'chart' || !charts.some(({ folder }) => folder === entry.folder),
        );
        return { ...reading, roots: others };
      };
    });
}
