import type { Inventory, ManagingObject } from '../../model/inventory';
import { managedByKey } from '../../model/managed-by';
import type { ManagedBy, Resource } from '../../model/resource';
import { remember } from '../../model/util/collections';

export function isDeployer({ tool }: ManagedBy): boolean {
  return tool === 'flux' || tool === 'argo-cd';
}

function isStalled({ producer, switchState, isManual }: ManagingObject): boolean {
  return isDeployer(producer) && (switchState === 'suspended' || isManual === true);
}

/**
 * What keeps a change in Git from reaching a resource that some release refuses. Null where nothing can.
 * A Kustomization or an Application reads Git itself, but a HelmRelease's values and chart come from what deploys it.
 */
export const stallFinderOf = remember(
  ({ managingObjects }: Inventory): ((resource: Resource) => ManagingObject | undefined) | null => {
    if (!managingObjects.some(isStalled)) return null;
    const objects = new Map(managingObjects.map((own) => [managedByKey(own.producer), own]));
    const objectOf = remember((manager: ManagedBy) => objects.get(managedByKey(manager)));
    return ({ managedBy, validationErrors }) => {
      const nearest = validationErrors.length > 0 ? managedBy.find(isDeployer) : undefined;
      const own = nearest && objectOf(nearest);
      const outer = nearest?.kind === 'HelmRelease' ? own?.managedBy.find(isDeployer) : undefined;
      return [own, outer && objectOf(outer)].find((object) => object && isStalled(object));
    };
  },
);
