import type { Ownership } from '../model/ownership';
import type { Health, Lifecycle, Resource } from '../model/resource';
import { isVariable } from '../model/util/variables';
import { helmClientOf } from './rules/support/helm';

/** Lists an object's other fields with their values. A copy without some would take twice as long to make and to write. */
function allBut<Value extends object>(...names: (keyof Value)[]): (value: Value) => unknown[] {
  const skipped = new Set(names);
  return (value) => {
    const fields: unknown[] = [];
    for (const name in value)
      if (!skipped.has(name) && value[name] !== undefined) fields.push(name, value[name]);
    return fields;
  };
}

/** What a cacheable rule may quote, but what never decides whether it fires. Any other field counts, a new one too. */
const QUOTED_ONLY = [
  'id',
  'namespace',
  'name',
  'document',
  'armId',
  'azureName',
  'location',
  'lines',
  'places',
  'builtThrough',
  'writtenAs',
  'managedBy',
] as const;

const ofResource = allBut<Resource>(...QUOTED_ONLY, 'owner', 'host', 'health', 'lifecycle');
const ofHealth = allBut<Health>('message');
const ofLifecycle = allBut<Lifecycle>('uid', 'createdAt', 'exports', 'ownerLinks');

/** With the same key and the same `ownershipKeyOf`, a cacheable rule finds the same for every target, but for the words. */
export function cacheKeyOf(resource: Resource): string {
  const { owner, host, health, lifecycle } = resource;
  return JSON.stringify([
    ofResource(resource),
    owner && 'name' in owner ? [owner.name.length, isVariable(owner.name)] : owner && 'armId',
    host !== undefined,
    health && ofHealth(health),
    ofLifecycle(lifecycle),
    lifecycle.ownerLinks.map(({ group, kind, version }) => [group, kind, version]),
    helmClientOf(resource),
  ]);
}

/** The findings on a linked resource depend on other objects, so none is like it. */
export function ownershipKeyOf({ id }: Resource, { owner, parent, closesCycle, link }: Ownership): string {
  return link ? id : `${owner.state} ${parent !== null} ${closesCycle}`;
}
