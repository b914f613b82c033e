import path from 'node:path';
import type { Readable } from 'node:stream';
import { unreachableInventory } from '../model/create-inventory';
import type { Inventory } from '../model/inventory';
import { UserError } from '../model/util/user-error';
import type { ClustersRequest } from './cluster/sources';
import type { OnPath } from './files/paths';
import { MANIFESTS_SOURCE } from './files/resource';
import { manifestsReader, type ManifestsRequest } from './manifests';
import type { Readers } from './operator';
import { readSnapshot } from './snapshot';
import type { Source } from './source';

export type SourceRequest =
  | ({ type: 'manifests' } & ManifestsRequest)
  | { type: 'snapshot'; file: string; standardInput: Readable }
  | ({ type: 'cluster' } & ClustersRequest);

export async function openSources(request: SourceRequest, operators: Readers): Promise<Source[]> {
  const { type } = request;
  if (type === 'manifests') {
    const read = manifestsReader(request, operators);
    const named = [...request.paths, ...(request.values ?? [])];
    async function readInventories(onPath?: OnPath): Promise<Inventory[]> {
      // As they are written: one may be a link that is pointed elsewhere, or be gone for now.
      for (const entry of named) onPath?.(path.resolve(entry), true);
      return (await read({ onPath })).inventories;
    }
    const watch: Source['watch'] = async (onChange) =>
      (await import('./watch-files')).watchFiles(readInventories, onChange);
    return [{ name: MANIFESTS_SOURCE, type, read: () => readInventories(), watch }];
  }
  if (type === 'snapshot') {
    // Only the file knows its sources, and what it says of them never changes.
    return (await readSnapshot(request.file, request.standardInput, operators)).map((inventory) => ({
      name: inventory.name,
      type: inventory.type,
      isFixed: true,
      read: () => Promise.resolve([inventory]),
    }));
  }
  // The cluster client takes longer to load than a file to check.
  const { openClusters } = await import('./cluster/sources');
  return openClusters(request, operators);
}

/** One that cannot be reached is reported as not checked, unless it is the only one: then there is nothing to report. */
export async function readSources(sources: Source[]): Promise<Inventory[]> {
  const read = await Promise.all(
    sources.map(({ name, type, read: readOne }) =>
      readOne().catch((error: unknown) => {
        if (sources.length === 1 || !(error instanceof UserError)) throw error;
        return unreachableInventory({ name, type }, error.message);
      }),
    ),
  );
  return read.flat();
}
