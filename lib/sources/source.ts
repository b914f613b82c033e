import type { Inventory } from '../model/inventory';
import type { MayList } from './cluster/access-review';
import type { Watcher } from './watcher';

/** Something that can be read, and read again. */
export interface Source extends Pick<Inventory, 'name' | 'type'> {
  /** A repository gives one for each environment. */
  read: () => Promise<Inventory[]>;
  /** Whether every reading gives the same. */
  isFixed?: boolean;
  /** Only where the source can keep itself up to date. */
  watch?: (onChange: () => void) => Promise<Watcher>;
  /** Only where there is a cluster to ask. */
  mayList?: MayList;
}
