import type { Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { isVariable } from '../model/util/variables';
import { helmClientOf } from './rules/support/helm';

/** What a cacheable rule may quote, but what never decides whether it fires. Any other field counts, a new one too. */
const QUOTED_ONLY = {
  id: undefined,
  namespace: undefined,
  name: undefined,
  document: undefined,
  armId: undefined,
  azureName: undefined,
  location: undefined,
  lines: undefined,
  managedBy: undefined,
} satisfies Partial<Record<keyof Resource, undefined>>;

/** With the same key and the same `ownershipKeyOf`, a cacheable rule finds the same for every target, but for the words. */
export function cacheKeyOf(resource: Resource): string {
  const { owner, health, lifecycle } = resource;
  return JSON.stringify({
    ...resource,
    ...QUOTED_ONLY,
    owner: owner && 'name' in owner ? [owner.name.length, isVariable(owner.name)] : owner && 'armId',
    health: health && { ...health, message: undefined },
    host: resource.host !== undefined,
    helmClient: helmClientOf(resource),
    lifecycle: {
      ...lifecycle,
      uid: undefined,
      createdAt: undefined,
      ownerLinks: lifecycle.ownerLinks.map(({ group, kind, version }) => [group, kind, version]),
      exports: undefined,
    },
  });
}

/** The findings on a linked resource depend on other objects, so none is like it. */
export function ownershipKeyOf({ id }: Resource, { owner, parent, closesCycle, link }: Ownership): string {
  return link ? id : `${owner.state} ${parent !== null} ${closesCycle}`;
}
