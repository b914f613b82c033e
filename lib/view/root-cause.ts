import { waitsForOwner } from './health';
import type { TreeNode } from './node';
import { nameOf } from './paging';
import type { RootCause } from './types';

function holdsUpChildren(node: TreeNode): boolean {
  return node.isUnready || node.standsFor === 'missing' || node.standsFor === 'unreadable';
}

/** `nodes` has parents before their children. */
export function traceCauses(nodes: TreeNode[]): void {
  for (const node of nodes) {
    if (!node.isUnready) continue;
    const { parent, resource, ownership } = node;
    // What rendered a resource is not the owner that it waits for.
    const isUnderOwner = !ownership.shownUnder || ownership.link?.owner !== undefined;
    const isWaiting = isUnderOwner && waitsForOwner(resource.health);
    if (isWaiting && parent && holdsUpChildren(parent)) node.cause = parent.cause ?? parent;
  }
  // Backwards, so that the first in the tree has the last word.
  for (const node of nodes.toReversed()) {
    const { parent } = node;
    const unready = node.unreadyBelow + Number(node.isUnready);
    if (!parent || unready === 0) continue;
    parent.unreadyBelow += unready;
    if (!holdsUpChildren(parent)) parent.cause = node.cause ?? node;
  }
}

export function rootCauseOf({ cause, index, unreadyBelow }: TreeNode): RootCause {
  return { cause: cause && nameOf(cause), isWaiting: cause !== null && cause.index < index, unreadyBelow };
}
