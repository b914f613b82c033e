import type { GroupKind } from './group-kind';
import type { ManagedBy, Resource } from './resource';

export interface Owner extends Partial<GroupKind> {
  state: 'found' | 'none' | 'external' | 'missing' | 'unreadable';
  name?: string;
  armId?: string;
  /** For an owner that was found in a cluster. */
  ready?: boolean;
}

/** A tie that is not ownership in Azure: it shapes the tree and the advice, and no ARM path. */
export interface Link {
  /** What it stands under, unless its owner stands under the same. */
  above: Resource | null;
  /** For a resource that has no owner in Azure. */
  owner?: Owner;
  /** In place of what its metadata claims. */
  managedBy?: ManagedBy[];
  /** Where a change to it belongs, if that was read, and what to say of making one there. */
  fix?: { place: Resource | null; advice: string; caution: string };
}

export interface Ownership {
  parent: Resource | null;
  owner: Owner;
  /** Set on the member at which a cycle of owners was cut. It has no parent. */
  closesCycle: boolean;
  armPath: string | null;
  /** Those whose parent it is. */
  children: readonly Resource[];
  descendants: number;
  /** Set wherever its findings depend on objects other than its owner. */
  link?: Link;
  /** Where the tree shows it instead of under `parent`. This is no ownership in Azure. */
  shownUnder?: Resource;
}

export type OwnerGraph = Map<Resource, Ownership>;

/** An object in a cluster's CAPZ object is a copy, and a patch is a part: neither is anyone's owner or child. */
export function standsAlone({ host, patch }: Resource): boolean {
  return host === undefined && patch === undefined;
}

/** What a resource stands under in the tree. */
export function treeParentOf({ shownUnder, parent }: Ownership): Resource | null {
  return shownUnder ?? parent;
}
