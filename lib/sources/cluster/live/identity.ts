import { isDeepStrictEqual } from 'node:util';
import { differenceOf } from '../../../model/difference';
import type { Inventory } from '../../../model/inventory';
import type { Resource } from '../../../model/resource';
import { once } from '../../../model/util/collections';

/** Gives back the objects of the inventory before wherever they say the same, so that readers can cache by identity. */
export function createIdentityKeeper(): (before: Inventory | null, scanned: Inventory) => Inventory {
  // After a CRD upgrade every row is new. Each is compared once, and not again at every event.
  const replacedBy = new WeakMap<Resource, Resource>();

  function reuse(before: Resource[], scanned: Resource[]): Resource[] {
    const { gone, come } = differenceOf(before, scanned);
    const earlier = once(() => new Map(gone.map((old) => [old.id, old])));
    const replacements = new Map<Resource, Resource>();
    for (const resource of come) {
      const old = replacedBy.get(resource) ?? earlier().get(resource.id);
      if (!old || !(replacedBy.has(resource) || isDeepStrictEqual(old, resource))) continue;
      replacedBy.set(resource, old);
      replacements.set(resource, old);
    }
    const resources = replacements.size > 0 ? scanned.map((own) => replacements.get(own) ?? own) : scanned;
    const isSame =
      come.length === replacements.size &&
      resources.length === before.length &&
      resources.every((resource, index) => resource === before[index]);
    return isSame ? before : resources;
  }

  return (before, scanned) => {
    const next = { ...scanned, resources: reuse(before?.resources ?? [], scanned.resources) };
    const isSame =
      before?.resources === next.resources && isDeepStrictEqual(before, { ...next, readAt: before.readAt });
    return isSame ? before : next;
  };
}
