import { managedByKey } from '../../model/managed-by';
import type { ManagedBy, ManagingTool, Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { groupBy, memoize } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import type { SourceContext } from '../operator';

/** Their objects may delete what they deployed as they go. Helm's record of a release only vanishes. */
const PRUNING_TOOLS: ManagingTool[] = ['flux', 'argo-cd', 'kro'];

/**
 * The resources that may be pruned or uninstalled when a namespace is deleted, since what deploys them lives there, or what
 * deploys that. Under null are those for which such a namespace is not known. An annotation against pruning counts for
 * nothing, since the resource's Namespace may be pruned.
 */
export function prunedByNamespace(
  { inventory, ownerGraph }: SourceContext,
  resources: Resource[],
): Map<string | null, Resource[]> {
  const objects = groupBy(inventory.managingObjects, ({ producer }) => managedByKey(producer));
  const pruning = (managers: ManagedBy[]): ManagedBy[] =>
    managers.filter(({ tool }) => PRUNING_TOOLS.includes(tool));

  // Resources share their lists of managers.
  const namespacesOf = memoize((managedBy: ManagedBy[]) => {
    const namespaces = new Set<string | null>();
    const note = (namespace: string | null): void =>
      void namespaces.add(namespace && !isVariable(namespace) ? namespace : null);
    function keysOf(managers: ManagedBy[]): string[] {
      return pruning(managers).flatMap((manager) => {
        const key = managedByKey(manager);
        if (objects.has(key)) return key;
        note(manager.namespace);
        // It was not read, so anything may deploy it.
        note(null);
        return [];
      });
    }
    const read = closure(keysOf(managedBy), (key) =>
      keysOf(objects.get(key)?.flatMap((object) => object.managedBy) ?? []),
    );
    for (const key of read) for (const { namespace } of objects.get(key) ?? []) note(namespace);
    return namespaces;
  });

  const pruned = new Map<string | null, Resource[]>();
  for (const resource of resources)
    for (const namespace of namespacesOf(ownerGraph.get(resource)?.link?.managedBy ?? resource.managedBy)) {
      const own = pruned.get(namespace);
      if (own) own.push(resource);
      else pruned.set(namespace, [resource]);
    }
  return pruned;
}
