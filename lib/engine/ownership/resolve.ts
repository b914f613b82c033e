import { catalogueFor } from '../../catalogue/for-inventory';
import type { GroupKind } from '../../model/group-kind';
import type { Inventory, UnreadKind } from '../../model/inventory';
import { namespaceOf } from '../../model/names';
import { indexNearest } from '../../model/nearest-file';
import { standsAlone, type Owner, type OwnerGraph, type Ownership } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread';
import { groupBy, once } from '../../model/util/collections';
import { finish, type Work } from '../../model/util/work';
import type { Checkers } from '../operator';
import { armKey, armPathsOf } from './arm-path';
import { applyLinks, linksOf, type Links } from './links';

const NONE: readonly Resource[] = [];

function nameKey({ group, kind, name }: GroupKind & { name: string }, namespace: string): string {
  return `${group}\n${kind}\n${namespace}\n${name}`;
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
function cutCycles(ownerGraph: OwnerGraph): void {
  const visitedFrom = new Map<Resource, Resource>();
  for (const start of ownerGraph.keys()) {
    let link: Resource | null | undefined = start;
    for (; link && !visitedFrom.has(link); link = ownerGraph.get(link)?.parent) visitedFrom.set(link, start);
    const closing = link && visitedFrom.get(link) === start ? ownerGraph.get(link) : undefined;
    if (closing) Object.assign(closing, { parent: null, closesCycle: true });
  }
}

/** Owners before what they own, each told of its children. What lies in or under a cycle is left out. */
function topDown(ownerGraph: OwnerGraph): [Resource, Ownership][] {
  const children = groupBy(ownerGraph, ([, { parent }]) => parent);
  const entries = [...(children.get(null) ?? [])];
  for (const [resource, ownership] of entries) {
    const own = children.get(resource);
    if (!own) continue;
    ownership.children = own.map(([child]) => child);
    for (const child of own) entries.push(child);
  }
  return entries;
}

function placeCopiesAndParts(resources: Resource[], ownerGraph: OwnerGraph): void {
  const byId = once(() => new Map(resources.map((resource) => [resource.id, resource])));
  for (const resource of resources) {
    if (standsAlone(resource)) continue;
    const parent = byId().get(resource.host ?? resource.patch?.base ?? '') ?? null;
    const owner: Owner = parent
      ? { state: 'found', group: parent.group, kind: parent.kind, name: parent.name }
      : { state: 'none' };
    ownerGraph.set(resource, {
      parent,
      owner,
      closesCycle: false,
      armPath: null,
      children: NONE,
      descendants: 0,
    });
  }
}

/** For a part of an inventory, give the links of the whole. */
export function* resolvingOwners(
  inventory: Inventory,
  operators: Checkers,
  links: Links = linksOf(inventory, operators),
): Work<OwnerGraph> {
  const { resources: all, unread } = inventory;
  const resources = all.filter(standsAlone);
  const findByName = indexNearest(resources, (resource) => nameKey(resource, namespaceOf(resource)));
  const namedOwners = new Map<Resource, Resource>();
  for (const resource of resources) {
    const { owner } = resource;
    const found = owner && 'name' in owner && findByName(nameKey(owner, namespaceOf(resource)), resource);
    if (found) namedOwners.set(resource, found);
    yield;
  }
  const pathOf = armPathsOf(resources, namedOwners, catalogueFor(inventory, operators[0].catalogue));
  const byArmId = once(() => groupBy(resources, (resource) => armKey(pathOf(resource) ?? '')));
  /** Several objects may stand for one Azure resource; the child's own namespace has the best claim. */
  function findByArmId(child: Resource, armId: string): Resource | undefined {
    const candidates = byArmId().get(armKey(armId));
    return candidates?.find(({ namespace }) => namespace === child.namespace) ?? candidates?.[0];
  }

  const ownerGraph: OwnerGraph = new Map();
  for (const resource of resources) {
    const { owner } = resource;
    const found = owner && 'armId' in owner ? findByArmId(resource, owner.armId) : namedOwners.get(resource);
    ownerGraph.set(resource, {
      parent: found ?? null,
      owner: describeOwner(resource, found, unread),
      closesCycle: false,
      armPath: pathOf(resource),
      children: NONE,
      descendants: 0,
    });
    yield;
  }
  placeCopiesAndParts(all, ownerGraph);
  let entries = topDown(ownerGraph);
  if (entries.length < ownerGraph.size) {
    cutCycles(ownerGraph);
    entries = topDown(ownerGraph);
  }
  for (const [{ patch }, { parent, descendants }] of entries.reverse()) {
    const above = parent && !patch && ownerGraph.get(parent);
    if (above) above.descendants += descendants + 1;
  }
  applyLinks(links, ownerGraph);
  return ownerGraph;
}

export function resolveOwners(...given: Parameters<typeof resolvingOwners>): OwnerGraph {
  return finish(resolvingOwners(...given));
}
