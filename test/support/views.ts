import type { Inventory } from '../../lib/model/inventory';
import type { Choice } from '../../lib/model/options';
import { admitEveryone, type Admit } from '../../lib/server/access';
import { createApi } from '../../lib/server/api';
import { createStreams } from '../../lib/server/api/streams';
import { openEstate } from '../../lib/server/store';
import { detailOf } from '../../lib/view/detail';
import { judge } from '../../lib/view/checked-tree';
import { buildTree, nodeOf } from '../../lib/view/tree';
import { catalogue } from './fixtures';

export function detailIn(inventory: Inventory, id: string, choice: Choice = {}) {
  const tree = buildTree([inventory], catalogue);
  return detailOf(nodeOf(tree, id)!, judge(tree, choice));
}

/** The HTTP API, without a socket. */
export function apiThrough(admit: Admit) {
  const api = createApi({ admit, streams: createStreams(10), log() {}, auth: null });
  const request = (path: string) => api(new Request(`http://localhost/api/v1/${path}`));
  return { request, get: async (path: string) => (await request(path)).json() };
}

export async function apiOn(inventories: Inventory[], choice: Choice = {}) {
  const sources = inventories.map((inventory) => ({
    ...inventory,
    isFixed: true,
    read: async () => inventory,
  }));
  return apiThrough(admitEveryone(await openEstate(sources, choice, catalogue)));
}
