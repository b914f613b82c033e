import type { Catalogue } from '../../catalogue/catalogue';
import { catalogueFor } from '../../catalogue/for-inventory';
import type { GroupKind } from '../../catalogue/format';
import type { Inventory, Resource, UnreadKind } from '../../model/inventory';
import { isUnread } from '../../model/unread';
import type { Link } from '../../operators/operator';
import { groupBy, once } from '../../model/util/collections';
import { armKey, armPathsOf } from './arm-path';
import { applyLinks, linksOf, type Links } from './links';
import { indexByName } from './named-owners';

export interface Owner extends Partial<GroupKind> {
  state: 'found' | 'none' | 'external' | 'missing' | 'unreadable';
  name?: string;
  armId?: string;
  /** For an owner that was found in a cluster. */
  ready?: boolean;
}

export interface Placement {
  parent: Resource | null;
  owner: Owner;
  /** Set on the member at which a cycle of owners was cut. It has no parent. */
  closesCycle: boolean;
  armPath: string | null;
  descendants: number;
  /** Set wherever its findings depend on objects other than its owner. */
  link?: Link;
  /** Where the tree shows it instead of under `parent`. This is no ownership in Azure. */
  shownUnder?: Resource;
}

export type Ownership = Map<Resource, Placement>;

/** Several objects may stand for one Azure resource; the child's own namespace has the best claim. */
function indexByArmId(
  resources: Resource[],
  pathOf: (resource: Resource) => string | null,
): (child: Resource, armId: string) => Resource | undefined {
  const index = once(() => groupBy(resources, (resource) => armKey(pathOf(resource) ?? '')));
  return (child, armId) => {
    const candidates = index().get(armKey(armId));
    return candidates?.find(({ namespace }) => namespace === child.namespace) ?? candidates?.[0];
  };
}

function describeOwner(
  { owner, namespace }: Resource,
  found: Resource | undefined,
  unread: UnreadKind[],
): Owner {
  if (!owner) return { state: 'none' };
  if (found)
    return { state: 'found', ...owner, ...(found.health && { ready: found.health.state === 'ready' }) };
  if ('armId' in owner) return { state: 'external', ...owner };
  return { state: isUnread(owner, namespace, unread) ? 'unreadable' : 'missing', ...owner };
}

/** Makes a forest, so that nobody who follows parents can loop. */
function cutCycles(ownership: Ownership): void {
  const visitedFrom = new Map<Resource, Resource>();
  for (const start of ownership.keys()) {
    let link: Resource | null | undefined = start;
    for (; link && !visitedFrom.has(link); link = ownership.get(link)?.parent) visitedFrom.set(link, start);
    const closing = link && visitedFrom.get(link) === start ? ownership.get(link) : undefined;
    if (closing) Object.assign(closing, { parent: null, closesCycle: true });
  }
}

type Entry = [Resource, Placement];

/** Owners before what they own. What lies in or under a cycle is left out. */
function topDown(ownership: Ownership): Entry[] {
  const children = groupBy(ownership, ([, { parent }]) => parent);
  const entries = [...(children.get(null) ?? [])];
  for (const [resource] of entries) for (const child of children.get(resource) ?? []) entries.push(child);
  return entries;
}

function countDescendants(entries: Entry[], ownership: Ownership): void {
  for (const [{ patch }, { parent, descendants }] of entries.reverse()) {
    const above = parent && !patch && ownership.get(parent);
    if (above) above.descendants += descendants + 1;
  }
}

/** An object in a cluster's CAPZ object is a copy, and a patch is a part: neither is anyone's owner or child. */
export function standsAlone({ host, patch }: Resource): boolean {
  return host === undefined && patch === undefined;
}

function placeCopiesAndParts(resources: Resource[], ownership: Ownership): void {
  const byId = once(() => new Map(resources.map((resource) => [resource.id, resource])));
  for (const resource of resources) {
    if (standsAlone(resource)) continue;
    const parent = byId().get(resource.host ?? resource.patch?.base ?? '') ?? null;
    const owner: Owner = parent
      ? { state: 'found', group: parent.group, kind: parent.kind, name: parent.name }
      : { state: 'none' };
    ownership.set(resource, { parent, owner, closesCycle: false, armPath: null, descendants: 0 });
  }
}

/** For a part of an inventory, give the links of the whole. */
export function resolveOwnership(
  inventory: Inventory,
  catalogue: Catalogue,
  links: Links = linksOf(inventory),
): Ownership {
  const { resources: all, unread } = inventory;
  const resources = all.filter(standsAlone);
  const findByName = indexByName(resources);
  const namedOwners = new Map<Resource, Resource>();
  for (const resource of resources) {
    const found = resource.owner && 'name' in resource.owner && findByName(resource, resource.owner);
    if (found) namedOwners.set(resource, found);
  }
  const pathOf = armPathsOf(resources, namedOwners, catalogueFor(inventory, catalogue));
  const findByArmId = indexByArmId(resources, pathOf);

  const ownership: Ownership = new Map();
  for (const resource of resources) {
    const { owner } = resource;
    const found = owner && 'armId' in owner ? findByArmId(resource, owner.armId) : namedOwners.get(resource);
    ownership.set(resource, {
      parent: found ?? null,
      owner: describeOwner(resource, found, unread),
      closesCycle: false,
      armPath: pathOf(resource),
      descendants: 0,
    });
  }
  placeCopiesAndParts(all, ownership);
  let entries = topDown(ownership);
  if (entries.length < ownership.size) {
    cutCycles(ownership);
    entries = topDown(ownership);
  }
  countDescendants(entries, ownership);
  applyLinks(links, ownership);
  return ownership;
}
