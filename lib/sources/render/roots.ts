import { groupBy, memoize, once, remember } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import { pathsDownTo } from '../files/paths';
import type { Build, Rendered } from './build';
import { entryPointsOf, type Candidate, type EntryPoint } from './entry-points';
import { indexObjects } from './follow';
import { objectsIn, parseFile } from './located';
import type { SourceFile } from './repository';
import { asRendered, renderRoot, type Root, type RootSettings } from './root';

export function writtenIn(files: SourceFile[]): Rendered[] {
  return files.flatMap((file) => parseFile(file).documents.flatMap(objectsIn).map(asRendered));
}

/** `filesUnder` has the manifests in a folder. A source that is defined elsewhere counts if all of its name agree. */
export function writtenFinder(
  candidates: Candidate[],
  filesUnder: (entry: EntryPoint) => SourceFile[],
): RootSettings['findWritten'] {
  const sources = once(() => {
    const all = writtenIn(candidates.map(({ file }) => file)).filter(
      ({ value }) =>
        String(value.apiVersion).startsWith('source.toolkit.fluxcd.io/') && asObject(value.spec).url,
    );
    const alike = [
      ...groupBy(all, ({ value }) => [value.kind, asObject(value.metadata).name].join('/')).values(),
    ];
    return indexObjects(
      alike
        .filter(
          (own) =>
            new Set(
              own.map(({ value }) => JSON.stringify([asObject(value.spec).url, asObject(value.spec).ref])),
            ).size === 1,
        )
        .flat(),
    );
  });
  return (entry): Build['find'] => {
    const beside = once(() => indexObjects(entry.type === 'objects' ? writtenIn(filesUnder(entry)) : []));
    const isOwn = (object: Rendered): number =>
      Number(entry.files.some(({ file }) => file === object.placeOf([]).file));
    return (wanted) => beside().find(wanted, isOwn) ?? sources().find(wanted);
  };
}

/** The real paths of the files that went into its builds. */
export const pathsUsedBy = remember(
  ({ files }: Root) => new Set([...files].flatMap(({ path }) => path ?? [])),
);

/** Less those that another of them builds on. Of two that use each other, the later stays. */
function withoutUsed(roots: Root[]): Root[] {
  const kept = new Set(roots);
  const uses = groupBy(
    roots.flatMap((root) => [...pathsUsedBy(root)].map((real) => ({ real, root }))),
    ({ real }) => real,
  );
  for (const root of roots) {
    const isUsed = ({ real }: Candidate): boolean =>
      uses.get(real)?.some((use) => use.root !== root && kept.has(use.root)) ?? false;
    if (root.entry?.files.some(isUsed)) kept.delete(root);
  }
  return [...kept];
}

/** Builds each entry point that no other uses. */
export async function renderRoots(candidates: Candidate[], settings: RootSettings): Promise<Root[]> {
  const nextEntryPoints = entryPointsOf(candidates);
  const attempts = memoize<Candidate, { left: number }>(() => ({ left: 3 }));
  let roots: Root[] = [];
  for (;;) {
    const taken = new Set(roots.flatMap((root) => [...pathsUsedBy(root), ...ownFilesOf(root)]));
    // Roots that keep replacing each other must come to an end.
    const entries = nextEntryPoints((own) => !taken.has(own.real) && attempts(own).left > 0);
    if (entries.length === 0) return roots;
    for (const own of entries.flatMap(({ files }) => files)) attempts(own).left -= 1;
    roots = withoutUsed([
      ...roots,
      ...(await Promise.all(entries.map((entry) => renderRoot(entry, settings)))),
    ]);
  }
}

/** A bootstrap speaks only for what it has built. */
function ownFilesOf({ entry, plain }: Root): string[] {
  if (entry?.type !== 'objects') return entry?.files.map(({ real }) => real) ?? [];
  return [...plain].flatMap((object) => object.placeOf([]).file.path ?? []);
}

/** Finds the root of plain files that a plain file belongs to. */
export function rootFinder(roots: Root[]): (real: string) => Root | undefined {
  const byFolder = groupBy(
    roots.filter(({ entry }) => entry?.type === 'objects'),
    ({ folder }) => folder,
  );
  return (real) => byFolder.get(pathsDownTo(real).findLast((above) => byFolder.has(above)) ?? '')?.[0];
}
