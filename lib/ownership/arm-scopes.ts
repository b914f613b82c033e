import type { Resource } from '../inventory/types';
import { armKey } from './arm-path';
import { closure } from './closure';

interface Scope {
  /** Positions in the list of resources. */
  members: number[];
  inner: Scope[];
}

/** Finds the resources that an ARM ID is or contains, in their given order. One without an ID counts where its owner is. */
export function indexByScope(resources: Resource[]): (armId: string) => Resource[] {
  const scopes = new Map<string, Scope>();
  function scopeAt(key: string): Scope {
    const own = scopes.get(key) ?? { members: [], inner: [] };
    let [scope, at] = [own, key];
    // Upwards, as far as the first scope that is known already.
    while (!scopes.has(at)) {
      scopes.set(at, scope);
      const cut = at.lastIndexOf('/');
      if (cut < 0) break;
      at = at.slice(0, cut);
      const outer = scopes.get(at) ?? { members: [], inner: [] };
      outer.inner.push(scope);
      scope = outer;
    }
    return own;
  }
  for (const [index, { armId, owner }] of resources.entries())
    scopeAt(armKey(armId ?? (owner && 'armId' in owner ? owner.armId : ''))).members.push(index);

  return (armId) => {
    const top = scopes.get(armKey(armId));
    return [...closure(top ? [top] : [], ({ inner }) => inner)]
      .flatMap(({ members }) => members)
      .sort((left, right) => left - right)
      .flatMap((index) => resources[index] ?? []);
  };
}
