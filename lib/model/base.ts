import type { Inventory, Pin } from './inventory';

/** A repository as it is, or as it was at the base revision. Files have the same names in both. */
export interface Tree {
  inventories: Inventory[];
  /** The names of the entry points that were built, also where they hold nothing to check. */
  roots: string[];
  /** Also those of folders that hold nothing to check. */
  pins: Pin[];
  /** By a gap's subject: a digest of the file that it names. It is never written out. */
  digests: Map<string, string>;
}
