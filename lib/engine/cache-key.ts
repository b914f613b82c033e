import { helmClientOf } from './rules/support/helm';
import type { Resource } from '../model/inventory';
import type { Ownership, Placement } from './ownership/resolve';
import { uniqueBy } from '../model/util/collections';
import { isVariable } from '../model/util/variables';

/** What a rule may quote, but what never decides whether it fires. Any other field counts, a new one too. */
const QUOTED_ONLY = {
  id: undefined,
  namespace: undefined,
  name: undefined,
  document: undefined,
  armId: undefined,
  azureName: undefined,
  location: undefined,
  lines: undefined,
  producers: undefined,
  host: undefined,
} satisfies Partial<Record<keyof Resource, undefined>>;

/** Resources with the same likeness and the same `placing` have the same findings for every target, but for the words. */
export function likenessOf(resource: Resource): string {
  const { owner, health, lifecycle } = resource;
  return JSON.stringify({
    ...resource,
    ...QUOTED_ONLY,
    owner: owner && 'name' in owner ? [owner.name.length, isVariable(owner.name)] : owner && 'armId',
    health: health && { ...health, message: undefined },
    helmClient: helmClientOf(resource),
    lifecycle: {
      ...lifecycle,
      uid: undefined,
      ownerLinks: lifecycle.ownerLinks.map(({ group, kind, version }) => [group, kind, version]),
      exports: undefined,
    },
  });
}

/** The findings on a linked resource depend on other objects, so none is like it. */
export function placingOf({ id }: Resource, { owner, parent, closesCycle, link }: Placement): string {
  return link ? id : `${owner.state} ${parent !== null} ${closesCycle}`;
}

/** One resource of each likeness. */
export function sampleOf(ownership: Ownership): Resource[] {
  return uniqueBy(
    ownership,
    ([resource, placement]) => `${placingOf(resource, placement)} ${likenessOf(resource)}`,
  ).map(([resource]) => resource);
}
