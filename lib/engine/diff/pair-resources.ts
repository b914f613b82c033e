import type { DiffResource, ResourcePair } from '../../model/diff';
import { kindKey } from '../../model/group-kind';
import type { GapReason, Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread';
import { groupBy } from '../../model/util/collections';
import { compareResources } from '../report/order';

interface Side {
  byIdentity: Map<string, Resource[]>;
  /** What was listed: an embedded object is read with its host. */
  listedAs: (resource: Resource) => Resource;
  covers: (resource: Resource) => boolean;
}

export function toDiffResource({ group, kind, namespace, name, location }: Resource): DiffResource {
  return { group, kind, namespace, name, ...(location && { location }) };
}

/** Whether a source would hold an object, if that existed. */
function coverageOf(inventory: Inventory): (object: Resource) => boolean {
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

/** Not the id, which holds the source's name and the file's. */
export function sideOf(inventory: Inventory): Side {
  const byId = new Map(inventory.resources.map((resource) => [resource.id, resource]));
  const listedAs = (resource: Resource): Resource => byId.get(resource.host ?? '') ?? resource;
  const identityOf = (resource: Resource): string =>
    JSON.stringify([resource, listedAs(resource)].map((part) => [kindKey(part), part.namespace, part.name]));
  return { byIdentity: groupBy(inventory.resources, identityOf), listedAs, covers: coverageOf(inventory) };
}

/** Overlays declare one name many times. Each goes with its own file first; what is left may have moved. */
export function pairNamesakes(olds: Resource[], news: Resource[]): ResourcePair[] {
  const oldsByFile = groupBy(olds.toReversed(), ({ location }) => location?.file);
  const inSameFile = news.map(({ location }) => oldsByFile.get(location?.file)?.pop());
  const left = [...oldsByFile.values()].flat();
  return [
    ...news.map((current, index) => ({
      old: inSameFile[index] ?? left.pop() ?? null,
      current,
      latest: current,
    })),
    ...left.map((old) => ({ old, current: null, latest: old })),
  ];
}

/** Whether it holds files as they are written, as the first snapshots did, and the other what is built from them. */
export function lacksBuildsOf({ filesRead }: Inventory, other: Inventory): boolean {
  return filesRead !== null && !filesRead.skipped && other.resources.some(({ places }) => places);
}

/** An object that the other side could not have seen is in no pair: it is neither missing nor added. */
export function pairResources(oldInventory: Inventory, newInventory: Inventory): ResourcePair[] {
  const [before, after] = [sideOf(oldInventory), sideOf(newInventory)];
  const isUneven = lacksBuildsOf(oldInventory, newInventory) || lacksBuildsOf(newInventory, oldInventory);
  return [...new Set([...before.byIdentity.keys(), ...after.byIdentity.keys()])]
    .flatMap((key) => pairNamesakes(before.byIdentity.get(key) ?? [], after.byIdentity.get(key) ?? []))
    .filter(
      ({ old, current, latest }) =>
        (old !== null || before.covers(after.listedAs(latest))) &&
        (current !== null || after.covers(before.listedAs(latest))),
    )
    .filter(({ old, current }) => !isUneven || (old && current && !old.places && !current.places))
    .sort((left, right) => compareResources(left.latest, right.latest));
}
