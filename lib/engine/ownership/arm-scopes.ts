import type { Resource } from '../../model/resource';
import { standsAlone } from '../../model/ownership';
import { defineIndex } from '../../model/resource-index';
import { memoize } from '../../model/util/collections';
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
function segmentsOf(path: string, limit?: number): string[] {
  const whole = path.replace(/^\{owner\}/, '/subscriptions/{subscription}/resourceGroups/{name}');
  return whole
    .split('/')
    .filter(Boolean)
    .slice(0, limit)
    .map((segment) => (isUnknown(segment) ? '' : armKey(segment)));
}

function placeOf({ armId, owner }: Resource): string | null {
  return armId ?? (owner && 'armId' in owner ? owner.armId : null);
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
    const path = placeOf(resource) ?? expectedPathOf(resource);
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

/** The name of the resource group, in most paths. Empty where it could be any. */
function groupOf(path: string): string {
  return segmentsOf(path, 4)[3] ?? '';
}

const byGroup = defineIndex((resource) => {
  const path = standsAlone(resource) ? placeOf(resource) : null;
  return path === null ? [] : [groupOf(path)];
});

/** Some resources, among which are all that have this ID. */
export function nearInAzure(resources: Resource[], armId: string): Resource[] {
  return byGroup.find(resources, groupOf(armId));
}

/** Like `indexByScope`, for a few questions: it looks only into the resource groups that they name. */
export function findByScope(resources: Resource[]): (paths: string[]) => Resource[] {
  const indexIn = memoize((names: string) => {
    const groups = names.split('/');
    return indexByScope(
      groups.includes('') ? resources.filter(standsAlone) : byGroup.find(resources, ...groups, ''),
    );
  });
  return (paths) => (paths.length > 0 ? indexIn([...new Set(paths.map(groupOf))].join('/'))(paths) : []);
}
