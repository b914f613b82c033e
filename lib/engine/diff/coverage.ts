import { kindKey } from '../../model/group-kind';
import type { GapReason, Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread';
import { groupBy } from '../../model/util/collections';

/** Whether a source would hold an object, if that existed. */
export function coverageOf(inventory: Inventory): (object: Resource) => boolean {
  const { type, namespaces, unread, gaps, resources } = inventory;
  const hasGap = (wanted: GapReason): boolean => gaps.some(({ reason }) => reason === wanted);
  // Any file that was not understood could hold it.
  if (type === 'manifests') return () => gaps.length === 0;
  if (hasGap('unreachable')) return () => false;

  const unreadByKind = groupBy(unread, kindKey);
  // Without the CRDs, a kind that discovery failed to name leaves no trace.
  const provenKinds = hasGap('crds-unreadable') ? new Set(resources.map(kindKey)) : null;
  return (object) =>
    (namespaces?.includes(object.namespace ?? '') ?? true) &&
    (provenKinds?.has(kindKey(object)) ?? true) &&
    !isUnread(object, object.namespace, unreadByKind.get(kindKey(object)) ?? []);
}
