import type { Resource } from '../inventory/types';
import { armKey } from './arm-path';
import type { Placement } from './resolve';

export interface Placed {
  resource: Resource;
  placement: Placement;
}

/** What it stands under, where that is named by its id. */
function idAbove({ resource: { host, patch }, placement: { link } }: Placed): (string | undefined)[] {
  return [host, patch?.base ?? undefined, link?.above?.id];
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
    const { id, namespace, name } = member.resource;
    const { owner, armPath } = member.placement;
    const near = names.get(namespace ?? 'default') ?? new Set();
    names.set(namespace ?? 'default', near.add(name).add(owner.name ?? name));
    own.ids.add(id);
    for (const above of idAbove(member)) if (above) sought.ids.add(above);
    own.paths.add(armKey(armPath ?? ''));
    if (owner.armId !== undefined) sought.paths.add(armKey(owner.armId));
  }

  function isTiedByName({ resource: { namespace, name }, placement }: Placed): boolean {
    const near = names.get(namespace ?? 'default');
    return near !== undefined && (near.has(name) || near.has(placement.owner.name));
  }
  function isTiedByPath({ placement: { owner, armPath } }: Placed): boolean {
    const wanted = owner.armId === undefined ? undefined : armKey(owner.armId);
    if (wanted !== undefined && (own.paths.has(wanted) || sought.paths.has(wanted))) return true;
    return sought.paths.size > 0 && sought.paths.has(armKey(armPath ?? ''));
  }
  function isTiedById(other: Placed): boolean {
    if (idAbove(other).some((id) => id && own.ids.has(id))) return true;
    return sought.ids.size > 0 && sought.ids.has(other.resource.id);
  }
  return (other) => isTiedByName(other) || isTiedByPath(other) || isTiedById(other);
}
