import type { Inventory } from '../../lib/model/inventory';
import type { UpgradeOptions } from '../../lib/model/options';
import { admitEveryone, type Admit } from '../../lib/server/access';
import { createApi } from '../../lib/server/api';
import { createStreams } from '../../lib/server/api/streams';
import { inOwnProcess } from '../../lib/server/manifest/process';
import { createManifestQueue } from '../../lib/server/manifest/queue';
import { openStore } from '../../lib/server/store';
import { checkTree } from '../../lib/view/checked-tree';
import { detailOf } from '../../lib/view/detail';
import { buildTree, nodeOf } from '../../lib/view/tree';
import { operators } from './fixtures';

export function detailIn(inventory: Inventory, id: string, options: UpgradeOptions = {}) {
  const tree = buildTree([inventory], operators);
  return detailOf(nodeOf(tree, id)!, checkTree(tree, options));
}

/** The HTTP API, without a socket. */
export function apiThrough(admit: Admit, runCheck = inOwnProcess()) {
  const manifests = createManifestQueue(runCheck);
  const api = createApi({ admit, streams: createStreams(10), manifests, log() {}, auth: null });
  const request = (path: string, init?: RequestInit) =>
    api(new Request(`http://localhost/api/v1/${path}`, init));
  return { request, get: async (path: string) => (await request(path)).json() };
}

export async function apiOn(inventories: Inventory[], options: UpgradeOptions = {}) {
  const sources = inventories.map((inventory) => ({
    ...inventory,
    isFixed: true,
    read: async () => [inventory],
  }));
  return apiThrough(admitEveryone(await openStore(sources, options, operators)));
}
