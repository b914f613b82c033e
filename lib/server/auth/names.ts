import type { Viewer } from './gate';
import type { Naming } from './settings';

type Subject = Pick<Viewer, 'name' | 'groups'>;

/** Kubernetes keeps these for itself, and `system:masters` may do anything. */
export function isReserved(name: string): boolean {
  return name.startsWith('system:');
}

export function isObjectId(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}

function isUsable(prefix: string, name: string): boolean {
  return name !== '' && !/\p{Cc}/u.test(name) && !isReserved(name) && !isReserved(prefix + name);
}

/** The names as the API server knows them, or null if nobody may have that user name. */
export function inCluster({ name, groups }: Subject, { userPrefix, groupsPrefix }: Naming): Subject | null {
  if (!isUsable(userPrefix, name)) return null;
  return {
    name: userPrefix + name,
    groups: [...new Set(groups)]
      .filter((group) => isUsable(groupsPrefix, group))
      .map((group) => groupsPrefix + group),
  };
}
