import type { Inventory } from '../../lib/model/inventory';
import type { MayList } from '../../lib/sources/cluster/access-review';
import type { Source } from '../../lib/sources/source';

/** A watched cluster without a server: it holds whatever it is told to become. */
export function liveSource(inventory: Inventory, mayList: MayList) {
  let notify = () => {};
  const source: Source = {
    name: inventory.name,
    type: 'cluster',
    mayList,
    read: async () => [inventory],
    async watch(onChange) {
      notify = onChange;
      return {
        inventories: () => [inventory],
        freshness: () => ({ state: 'live' }),
        refresh: async () => {},
        stop() {},
      };
    },
  };
  return { source, become: (next: Inventory) => ((inventory = next), notify()) };
}
