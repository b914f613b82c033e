import { UNKNOWN, type Cell } from '../../model/columns';
import { namespaceOf } from '../../model/names';
import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { groupBy, memoize, once } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import type { SourceContext } from '../operator';
import { armKey, RESOURCE_GROUP } from '../ownership/arm-path';
import { policyIn } from '../ownership/cascade';
import { NONE, unknown } from './cells';
import { indexLosses, type Losses } from './losses';
import { prunedByNamespace } from './pruning';

const WITH_PARENT =
  'Azure deletes what lies in a resource that is deleted, whatever its own policy. To keep it, protect its owners too.';
const OWNER_UNREAD =
  'Its own policy keeps it, but an owner was not read. If that is in the same namespace and is managed, Azure deletes both.';
const OTHERS_UNREAD =
  'Not every namespace was read. One of the others may manage this resource, or one that it lies in.';
const PRUNED =
  'Deleting a Kustomization with prune: true, a HelmRelease, an Application with the resources finalizer or a kro instance deletes what it deployed, in any namespace. Look at those under Managed by, of the resource and of its owners.';
const DEPLOYER_UNREAD = `What deploys it or an owner was not read, and may itself be deployed from any namespace. ${PRUNED}`;
const NAMESPACES_SHOWN = 3;

export interface Fates {
  /** In Azure, if its own namespace is deleted. */
  own: (resource: Resource) => Cell;
  /** The other namespaces whose deletion would or may delete it there. */
  others: (resource: Resource) => Cell;
}

/** The resources that may lie, in Azure, in an object of their namespace that was not read. */
function withUnreadOwner({ inventory, ownerGraph, catalogue }: SourceContext, losses: Losses): Set<Resource> {
  const unreadTypes = memoize((namespace: string | null) =>
    inventory.unread
      .filter((kind) => (kind.namespace ?? namespace) === namespace)
      .map((kind) => catalogue.kind(kind)?.armType ?? ''),
  );
  const mayContain = (armType: string, path: string): boolean =>
    armType === RESOURCE_GROUP ||
    (armType !== '' &&
      armKey(armType)
        .split('/')
        .every((part) => path.includes(`/${part}/`)));

  function isOpen(resource: Resource): boolean {
    const { owner, armPath } = ownerGraph.get(resource) ?? {};
    if (!owner || owner.state === 'none') return false;
    if (owner.state === 'unreadable') return true;
    // Files seldom hold all that a namespace does.
    if (resource.origin === 'manifest') return owner.state !== 'found';
    const path = armKey(owner.armId ?? armPath ?? '');
    return (
      owner.armId !== undefined && unreadTypes(resource.namespace).some((type) => mayContain(type, path))
    );
  }
  return losses.under([...ownerGraph.keys()].filter(isOpen));
}

function otherNamespaces(lost: Set<Resource>, namespace: string): string[] {
  const namespaces = new Set<string>();
  for (const resource of lost) namespaces.add(namespaceOf(resource));
  namespaces.delete(namespace);
  return [...namespaces].sort();
}

/**
 * Kubernetes deletes every object of a namespace, and those of Flux and Argo CD may delete what they deployed. Each then
 * follows its own policy, and Azure deletes what lies in it.
 */
export function indexFates(context: SourceContext, unknownPolicy: string): Fates {
  const resources = context.inventory.resources.filter(standsAlone);
  const losses = indexLosses(context, resources);
  const objects = groupBy(resources, namespaceOf);
  const deployed = prunedByNamespace(context, resources);

  const sure = memoize((namespace: string) => losses.surely(objects.get(namespace) ?? []));
  const worst = memoize((namespace: string) => losses.atWorst(objects.get(namespace) ?? [], namespace));
  const pruned = memoize((namespace: string | null) =>
    losses.atWorst(
      deployed.get(namespace)?.filter((each) => namespaceOf(each) !== namespace) ?? [],
      namespace,
    ),
  );
  const unreadOwners = once(() => withUnreadOwner(context, losses));

  function ownFate(resource: Resource): Cell {
    const policy = policyIn(context.contexts, resource);
    const namespace = namespaceOf(resource);
    if (!policy || !standsAlone(resource)) return NONE;
    const isManaged = policy.value === 'manage';
    if (isManaged && policy.from !== 'assumed') return { value: 'deleted' };
    if (sure(namespace).has(resource))
      return { value: 'deleted', detail: 'with its parent', note: WITH_PARENT };
    if (worst(namespace).has(resource))
      return {
        value: UNKNOWN,
        detail: isManaged ? 'deleted by default' : 'deleted if its parent is',
        note: unknownPolicy,
      };
    if (pruned(namespace).has(resource))
      return { value: UNKNOWN, detail: 'deleted if its parent is pruned', note: PRUNED };
    if (unreadOwners().has(resource)) return { value: UNKNOWN, detail: 'owner not read', note: OWNER_UNREAD };
    return pruned(null).has(resource)
      ? { value: UNKNOWN, detail: 'deleted if its parent is pruned', note: DEPLOYER_UNREAD }
      : { value: 'kept' };
  }

  const reachesOut = memoize((namespace: string) => otherNamespaces(worst(namespace), namespace).length > 0);
  const prunesIn = memoize((namespace: string) => otherNamespaces(pruned(namespace), namespace));

  /** Whoever looks at one namespace's rows sees none of what other namespaces lose with it. */
  function withReach(resource: Resource, fate: Cell): Cell {
    if (fate.value === null) return fate;
    const namespace = namespaceOf(resource);
    const isReaching = reachesOut(namespace) && worst(namespace).has(resource);
    const [along, pruning] = [
      isReaching ? otherNamespaces(losses.along(resource), namespace) : [],
      prunesIn(namespace),
    ];
    if (along.length + pruning.length === 0) return fate;
    const details = [
      fate.detail,
      along.length > 0 && `may take along resources of ${listSome(along, NAMESPACES_SHOWN)}`,
      pruning.length > 0 &&
        `deleting the namespace may prune resources of ${listSome(pruning, NAMESPACES_SHOWN)}`,
    ];
    return { ...fate, detail: details.filter(Boolean).join('; ') };
  }

  const takers = once(() => {
    const byResource = new Map<Resource, string>();
    const namespaces = new Set([...objects.keys(), ...deployed.keys()].filter((name) => name !== null));
    for (const namespace of [...namespaces].sort())
      for (const lost of new Set([...worst(namespace), ...pruned(namespace)])) {
        if (namespaceOf(lost) === namespace) continue;
        const earlier = byResource.get(lost);
        byResource.set(lost, earlier ? `${earlier}, ${namespace}` : namespace);
      }
    return byResource;
  });

  const { namespaces, unread } = context.inventory;
  const unreadPlaces = [...new Set(unread.map(({ namespace }) => namespace))];
  function othersOf(resource: Resource): Cell {
    const known = takers().get(resource);
    const isPartial = namespaces !== null || unreadPlaces.some((place) => place !== resource.namespace);
    const doubt = isPartial ? OTHERS_UNREAD : pruned(null).has(resource) && DEPLOYER_UNREAD;
    if (known) return doubt ? { value: known, detail: 'and perhaps others', note: doubt } : { value: known };
    return doubt && standsAlone(resource) && policyIn(context.contexts, resource) ? unknown(doubt) : NONE;
  }

  return { own: (resource) => withReach(resource, ownFate(resource)), others: othersOf };
}
