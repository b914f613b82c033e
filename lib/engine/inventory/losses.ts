import { namespaceOf } from '../../model/names';
import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { once } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import type { SourceContext } from '../operator';
import { RESOURCE_GROUP } from '../ownership/arm-path';
import { indexByScope } from '../ownership/arm-scopes';
import { indexCascades, policyIn } from '../ownership/cascade';

/** What Azure loses when objects are deleted from the cluster. */
export interface Losses {
  surely: (objects: Resource[]) => Set<Resource>;
  /** If each policy that is unknown turns out to be `manage`, when they go with a namespace. */
  atWorst: (objects: Resource[], namespace: string | null) => Set<Resource>;
  /** With one resource in Azure, whatever its policy. */
  along: (resource: Resource) => Set<Resource>;
  /** Its children, and theirs. */
  under: (resources: Resource[]) => Set<Resource>;
}

export function indexLosses(context: SourceContext, resources: Resource[]): Losses {
  const { ownerGraph, contexts, catalogue } = context;
  const { dependentsOf } = indexCascades(context);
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

  /** Kubernetes deletes an object's dependents, whatever its policy. Those in the namespace go anyway. */
  const goneWith = (objects: Resource[], namespace: string | null): Set<Resource> =>
    closure(objects, (each) =>
      namespaceOf(each) === namespace ? takenAlong(each) : [...takenAlong(each), ...dependentsOf(each)],
    );

  function managedAmong(gone: Set<Resource>, takesAssumed: boolean): Set<Resource> {
    const managed = new Set<Resource>();
    for (const each of gone) {
      const policy = policyIn(contexts, each);
      if (policy?.value === 'manage' && (takesAssumed || policy.from !== 'assumed')) managed.add(each);
    }
    return managed;
  }

  return {
    // A path with an unknown part matches more than it may hold.
    surely: (objects) =>
      lostWith(
        managedAmong(closure(objects, takenAlong), false),
        (path) => !path.includes('{') && !isVariable(path),
      ),
    atWorst: (objects, namespace) => lostWith(managedAmong(goneWith(objects, namespace), true)),
    along: (resource) => lostWith(new Set([resource])),
    under,
  };
}
