import type { Gap, Inventory } from '../model/inventory';
import { readFiles, type FilesRequest } from './files';
import type { CheckedFiles } from './files/found';
import { inventoriesOf, partOfFiles } from './files/inventory';
import { MANIFESTS_SOURCE } from './files/resource';
import type { Readers } from './operator';
import type { Rendering, RenderOptions } from './render';
import type { RemoteAccess, RemoteReading, Remotes } from './render/remote/remotes';
import type { Progress, Runner } from './render/runner';

export interface ManifestsRequest extends FilesRequest, RenderOptions {
  /** For each build. */
  timeoutSeconds?: number;
  onProgress?: (progress: Progress) => void;
  /** Without it, no remote source is read. */
  access?: RemoteAccess;
  /** Runs no tool, and reports what needs one as not checked. */
  skipsBuilds?: boolean;
}

export interface Manifests extends Pick<Rendering, 'roots'> {
  /** One for each root, and one for the plain files. Unlike the rest, they hold no secret. */
  inventories: Inventory[];
  files: CheckedFiles;
}

function remoteReadingOf(
  { access, onPath, edits }: ManifestsRequest,
  { files }: CheckedFiles,
): RemoteReading {
  const named = new Set(files.map(({ real }) => real));
  return {
    checkouts: access?.checkouts,
    onPath,
    asNamed(file, real) {
      const edited = edits?.get(real);
      const bytes = edited === undefined ? file.bytes : Buffer.from(edited);
      return { ...file, bytes, path: named.has(real) ? real : null };
    },
  };
}

function unbuiltGaps({ files }: CheckedFiles): Gap[] {
  const message =
    'It has Flux or Argo CD objects, and what those deploy is not built here. Use aso-ready check on the repository.';
  return files
    .filter(({ isEntry }) => isEntry)
    .map(({ file }) => ({ reason: 'unrendered-template', subject: file, message }));
}

/** Reads files and folders, and builds what they deploy. A later reading runs only the builds whose files have changed. */
export function manifestsReader(
  request: ManifestsRequest,
  operators: Readers,
): (changes?: Partial<ManifestsRequest>) => Promise<Manifests> {
  const [{ teamLabel }] = operators;
  let runner: Runner | undefined;
  let openRemotes: ((reading: RemoteReading) => Remotes) | undefined;
  return async (changes) => {
    const asked = { ...request, ...changes };
    const files = await readFiles(asked, operators);
    if (asked.skipsBuilds || (!files.mayBuild && !(asked.values ?? asked.set)))
      return {
        files,
        roots: [],
        inventories: inventoriesOf(
          [
            [MANIFESTS_SOURCE, partOfFiles(files.files)],
            [MANIFESTS_SOURCE, { gaps: unbuiltGaps(files) }],
          ],
          files,
          teamLabel,
        ),
      };
    // Plain files need none of this, and are checked sooner without.
    const [{ render }, { createRunner }] = await Promise.all([import('./render'), import('./render/runner')]);
    runner ??= createRunner(asked.timeoutSeconds, asked.onProgress);
    runner.sweep();
    if (asked.access) openRemotes ??= (await import('./render/remote')).remotesOpener(asked.access);
    const { roots, parts } = await render(
      files,
      { remotes: openRemotes?.(remoteReadingOf(asked, files)), ...asked },
      operators,
      runner,
    );
    return { files, roots, inventories: inventoriesOf(parts, files, teamLabel) };
  };
}
