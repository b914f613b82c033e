import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { MARKS, SINCE } from './keys';
import { markOn } from './renderings';

export function isOrphan(resource: Resource): boolean {
  return markOn(resource, 'annotations', MARKS.deletionPolicy) === 'Orphan';
}

export function honoursOrphan(release: string | null): boolean {
  return release !== null && !isAfter(SINCE.orphan, release);
}

/** Whether it outlives its instance. With no known release, it counts as deleted. */
export function isSpared(resource: Resource, installed: string | null): boolean {
  const isKept = isOrphan(resource) || markOn(resource, 'annotations', MARKS.helmPolicy) === 'keep';
  return isKept && honoursOrphan(installed);
}
