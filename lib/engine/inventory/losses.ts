import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { once } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import type { SourceContext } from '../operator';
import { RESOURCE_GROUP } from '../ownership/arm-path';
import { indexByScope } from '../ownership/arm-scopes';
import { policyIn } from '../ownership/cascade';

/** What Azure loses when objects are deleted from the cluster. */
export interface Losses {
  surely: (objects: Resource[]) => Set<Resource>;
  /** If each policy that is unknown turns out to be `manage`. */
  atWorst: (objects: Resource[]) => Set<Resource>;
  /** With one resource in Azure, whatever its policy. */
  along: (resource: Resource) => Set<Resource>;
  /** Its children, and theirs. */
  under: (resources: Resource[]) => Set<Resource>;
}

export function indexLosses(
  { ownerGraph, contexts, catalogue }: SourceContext,
  resources: Resource[],
): Losses {
  const under: Losses['under'] = (owners) =>
    closure(owners, (parent) => ownerGraph.get(parent)?.children.filter(standsAlone) ?? []);
  const pathOf = (resource: Resource): string | null => ownerGraph.get(resource)?.armPath ?? null;
  // Manifests have no ID, and teams share a resource group by each declaring it.
  const contents = once(() =>
    indexByScope(resources, (resource) =>
      catalogue.kind(resource)?.armType === RESOURCE_GROUP ? pathOf(resource) : null,
    ),
  );
  const deleting = contexts.filter(({ operator }) => operator.deletes);
  const takenAlong = (resource: Resource): Resource[] =>
    deleting.flatMap((own) => own.operator.deletes?.(resource, own)?.resources ?? []);

  function lostWith(deleted: Set<Resource>, counts: (path: string) => boolean = () => true): Set<Resource> {
    const paths: string[] = [];
    for (const resource of deleted) {
      const { armPath, parent } = ownerGraph.get(resource) ?? {};
      const above = parent && deleted.has(parent) && pathOf(parent);
      // Most lie in another that is deleted, and need no search of their own.
      const isCovered = above && !above.endsWith('}') && armPath?.startsWith(`${above}/`);
      if (armPath && !isCovered && counts(armPath)) paths.push(armPath);
    }
    return under([...deleted, ...contents()(paths)]);
  }

  function managedAmong(objects: Resource[], takesAssumed: boolean): Set<Resource> {
    const managed = closure(objects, takenAlong);
    for (const each of managed) {
      const policy = policyIn(contexts, each);
      if (policy?.value !== 'manage' || (policy.from === 'assumed' && !takesAssumed)) managed.delete(each);
    }
    return managed;
  }

  return {
    // A path with an unknown part matches more than it may hold.
    surely: (objects) =>
      lostWith(managedAmong(objects, false), (path) => !path.includes('{') && !isVariable(path)),
    atWorst: (objects) => lostWith(managedAmong(objects, true)),
    along: (resource) => lostWith(new Set([resource])),
    under,
  };
}
