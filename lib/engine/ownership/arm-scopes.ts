import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { defineIndex } from '../../model/resource-index';
import { groupBy, memoize } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import { armKey } from './arm-path';

interface Member {
  /** In the list of resources. */
  position: number;
  /** Its path, from the scope that it was last sorted into. */
  rest: string;
}

/** All that lies at or under one path. */
type Scope = Member[];

const PLACEHOLDER = /^\{\w+\}$/;

function isUnknown(segment: string): boolean {
  return PLACEHOLDER.test(segment) || isVariable(segment);
}

/** Every part that is not known reads as the empty string. */
function keyOf(segment: string): string {
  return isUnknown(segment) ? '' : armKey(segment);
}

/** An unknown owner reads as a resource group. */
function withOwner(path: string): string {
  return path.replace(/^\{owner\}/, '/subscriptions/{subscription}/resourceGroups/{name}');
}

function segmentsOf(path: string): string[] {
  return withOwner(path).split('/').filter(Boolean);
}

function takeSegment(member: Member): string | undefined {
  const [taken = '', segment] = /^\/*([^/]+)/.exec(member.rest) ?? [];
  member.rest = member.rest.slice(taken.length);
  return segment;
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
  const root: Scope = [];
  for (const [position, resource] of resources.entries()) {
    const path = placeOf(resource) ?? expectedPathOf(resource);
    if (path !== null) root.push({ position, rest: withOwner(path) });
  }

  const knownKeyOf = memoize(keyOf);
  const divided = new Map<Scope, Map<string | undefined, Scope>>();
  /** A scope is divided only once a search goes into it, and most end at a resource group. */
  function innerOf(scope: Scope): Map<string | undefined, Scope> {
    const inner =
      divided.get(scope) ??
      groupBy(scope, (member) => {
        const segment = takeSegment(member);
        return segment && knownKeyOf(segment);
      });
    inner.delete(undefined);
    divided.set(scope, inner);
    return inner;
  }

  function scopesAt(path: string): Scope[] {
    const keys = segmentsOf(path).map(knownKeyOf);
    // A name that Azure is yet to give holds nothing, and would match every sibling.
    if (keys.length === 0 || PLACEHOLDER.test(path.slice(path.lastIndexOf('/') + 1))) return [];
    return keys.reduce(
      (scopes, key) =>
        scopes.flatMap((scope) => {
          const inner = innerOf(scope);
          return key === ''
            ? [...inner.values()]
            : [key, ''].map((name) => inner.get(name)).filter((own) => own !== undefined);
        }),
      [root],
    );
  }

  return (paths) => {
    const positions = new Set<number>();
    for (const scope of new Set(paths.flatMap(scopesAt)))
      for (const { position } of scope) positions.add(position);
    return [...positions]
      .sort((left, right) => left - right)
      .map((position) => resources[position] as Resource);
  };
}

/** The name of the resource group, in most paths. Empty where it could be any. */
function groupOf(path: string): string {
  return keyOf(segmentsOf(path)[3] ?? '');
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
