import { namespaceOf } from '../../model/names';
import { standsAlone, type Ownership } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { armKey } from './arm-path';

/** Up to the name of a resource group. */
const SCOPE_SEGMENTS = 5;

export interface Placed {
  resource: Resource;
  ownership: Ownership;
}

/** What it stands under, where that is named by its id. */
function idsAbove({ resource: { host, patch }, ownership: { link } }: Placed): (string | undefined)[] {
  return [host, patch?.base ?? undefined, link?.above?.id];
}

/** Namespaces and resource groups, one of which these share with whatever is tied to them; null if that may be anywhere. */
export function homeOf(members: Placed[]): string[] | null {
  if (!members.every(({ resource }) => standsAlone(resource))) return null;
  const places = members.flatMap(({ resource, ownership: { owner, armPath, link } }) => [
    namespaceOf(resource),
    namespaceOf(link?.above ?? resource),
    ...[armPath ?? [], owner.armId ?? []]
      .flat()
      .map((path) => armKey(path).split('/', SCOPE_SEGMENTS).join('/')),
  ]);
  return [...new Set(places)];
}

/**
 * Tells whether another resource could have a say in where these are placed, or they in where it is:
 * one names the other, or both name the same. Kinds are not compared, so it errs towards yes.
 */
export function tiedTo(members: Placed[]): (other: Placed) => boolean {
  const names = new Map<string, Set<string | undefined>>();
  const own = { ids: new Set<string>(), paths: new Set<string>() };
  const sought = { ids: new Set<string>(), paths: new Set<string>() };
  for (const member of members) {
    const { id, name } = member.resource;
    const { owner, armPath } = member.ownership;
    const near = names.get(namespaceOf(member.resource)) ?? new Set();
    names.set(namespaceOf(member.resource), near.add(name).add(owner.name ?? name));
    own.ids.add(id);
    for (const above of idsAbove(member)) if (above) sought.ids.add(above);
    own.paths.add(armKey(armPath ?? ''));
    if (owner.armId !== undefined) sought.paths.add(armKey(owner.armId));
  }

  function isTiedByName(other: Placed): boolean {
    const near = names.get(namespaceOf(other.resource));
    return near !== undefined && (near.has(other.resource.name) || near.has(other.ownership.owner.name));
  }
  function isTiedByPath({ ownership: { owner, armPath } }: Placed): boolean {
    const wanted = owner.armId === undefined ? undefined : armKey(owner.armId);
    if (wanted !== undefined && (own.paths.has(wanted) || sought.paths.has(wanted))) return true;
    return sought.paths.size > 0 && sought.paths.has(armKey(armPath ?? ''));
  }
  function isTiedById(other: Placed): boolean {
    if (idsAbove(other).some((id) => id && own.ids.has(id))) return true;
    return sought.ids.size > 0 && sought.ids.has(other.resource.id);
  }
  return (other) => isTiedByName(other) || isTiedByPath(other) || isTiedById(other);
}
