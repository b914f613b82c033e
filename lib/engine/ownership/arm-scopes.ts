import type { Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { isVariable } from '../../model/util/variables';
import { armKey } from './arm-path';

interface Scope {
  /** Positions in the list of resources. */
  members: number[];
  inner: Map<string, Scope>;
}

const PLACEHOLDER = /^\{\w+\}$/;

function isUnknown(segment: string): boolean {
  return PLACEHOLDER.test(segment) || isVariable(segment);
}

/** Every part that is not known reads as the empty string, and an unknown owner as a resource group. */
function segmentsOf(path: string): string[] {
  const whole = path.replace(/^\{owner\}/, '/subscriptions/{subscription}/resourceGroups/{name}');
  return whole
    .split('/')
    .filter(Boolean)
    .map((segment) => (isUnknown(segment) ? '' : armKey(segment)));
}

/**
 * Finds the resources that an ARM path is or may contain, in their given order. One without an ID counts where its
 * owner is. A subscription or a name that is not known matches any, so that nothing is left out of a deletion.
 */
export function indexByScope(
  resources: Resource[],
  expectedPathOf: (resource: Resource) => string | null = () => null,
): (paths: string[]) => Resource[] {
  const root: Scope = { members: [], inner: new Map() };
  for (const [index, resource] of resources.entries()) {
    const { armId, owner } = resource;
    const path = armId ?? (owner && 'armId' in owner ? owner.armId : expectedPathOf(resource));
    if (path === null) continue;
    let scope = root;
    for (const segment of segmentsOf(path)) {
      const inner = scope.inner.get(segment) ?? { members: [], inner: new Map() };
      scope.inner.set(segment, inner);
      scope = inner;
    }
    scope.members.push(index);
  }

  function scopesAt(path: string): Scope[] {
    const segments = segmentsOf(path);
    // A name that Azure is yet to give holds nothing, and would match every sibling.
    if (segments.length === 0 || PLACEHOLDER.test(path.slice(path.lastIndexOf('/') + 1))) return [];
    return segments.reduce(
      (scopes, segment) =>
        scopes.flatMap(({ inner }) =>
          segment === '' ? [...inner.values()] : [segment, ''].flatMap((name) => inner.get(name) ?? []),
        ),
      [root],
    );
  }

  return (paths) =>
    [...closure(paths.flatMap(scopesAt), ({ inner }) => [...inner.values()])]
      .flatMap(({ members }) => members)
      .sort((left, right) => left - right)
      .flatMap((index) => resources[index] ?? []);
}
