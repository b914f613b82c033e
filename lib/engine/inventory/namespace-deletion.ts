import { UNKNOWN, type Cell } from '../../model/columns';
import { namespaceOf } from '../../model/names';
import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { groupBy, memoize } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import { listSome } from '../../model/util/words';
import type { SourceContext } from '../operator';
import { armKey, RESOURCE_GROUP } from '../ownership/arm-path';
import { indexByScope } from '../ownership/arm-scopes';
import { policyIn } from '../ownership/cascade';

const WITH_PARENT =
  'Azure deletes what lies in a resource that is deleted, whatever its own policy. To keep it, protect its owners too.';
const OWNER_UNREAD =
  'Its own policy keeps it, but an owner was not read. If that is in the same namespace and is managed, Azure deletes both.';
const OTHERS_UNREAD =
  'Not every namespace was read. One of the others may manage this resource, or one that it lies in.';
const NAMESPACES_SHOWN = 3;

export interface Fate {
  /** In Azure, if its own namespace is deleted. */
  own: Cell;
  /** The other namespaces whose deletion would or may delete it there. */
  others: Cell;
}

interface Loss extends Record<'sure' | 'worst', Set<Resource>> {
  /** The other namespaces that lose something with this one of its resources. */
  reachOf: (resource: Resource) => string[];
}

/** What Azure loses with one namespace: for sure, and if each policy that is unknown turns out to be `manage`. */
function lossesOf(context: SourceContext, resources: Resource[]): Map<string, Loss> {
  const { ownerGraph, contexts, catalogue } = context;
  const children = groupBy(resources, (resource) => ownerGraph.get(resource)?.parent);
  // Manifests have no ID, and teams share a resource group by each declaring it.
  const contents = indexByScope(resources, (resource) =>
    catalogue.kind(resource)?.armType === RESOURCE_GROUP ? (ownerGraph.get(resource)?.armPath ?? null) : null,
  );
  const takenAlong = (resource: Resource): Resource[] =>
    contexts.flatMap((own) => own.operator.deletes?.(resource, own)?.resources ?? []);

  function lostWith(deleted: Resource[], counts: (path: string) => boolean): Set<Resource> {
    const paths = deleted.flatMap((resource) => ownerGraph.get(resource)?.armPath ?? []).filter(counts);
    return closure([...deleted, ...contents(paths)], (parent) => children.get(parent) ?? []);
  }

  return new Map(
    [...groupBy(resources, namespaceOf)].map(([namespace, own]) => {
      const managed = [...closure(own, takenAlong)].filter(
        (each) => policyIn(contexts, each)?.value === 'manage',
      );
      const known = managed.filter((each) => policyIn(contexts, each)?.from !== 'assumed');
      // A path with an unknown part matches more than it may hold.
      const sure = lostWith(known, (path) => !path.includes('{') && !isVariable(path));
      const worst = lostWith(managed, () => true);
      const elsewhere = (lost: Set<Resource>): string[] =>
        [...new Set([...lost].map(namespaceOf))].filter((other) => other !== namespace).sort();
      const reachesOut = elsewhere(worst).length > 0;
      const reachOf = (resource: Resource): string[] =>
        reachesOut && worst.has(resource) ? elsewhere(lostWith([resource], () => true)) : [];
      return [namespace, { sure, worst, reachOf }];
    }),
  );
}

/** Whether something that contains the resource in Azure may be an object of its namespace that was not read. */
function unreadOwnerTest({
  inventory,
  ownerGraph,
  catalogue,
}: SourceContext): (resource: Resource) => boolean {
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
  const children = groupBy(ownerGraph.keys(), (resource) => ownerGraph.get(resource)?.parent);
  const open = closure([...ownerGraph.keys()].filter(isOpen), (parent) => children.get(parent) ?? []);
  return (resource) => open.has(resource);
}

/** Kubernetes deletes every object of a namespace. Each then follows its own policy, and Azure deletes what lies in it. */
export function indexFates(context: SourceContext, unknownPolicy: string): (resource: Resource) => Fate {
  const resources = context.inventory.resources.filter(standsAlone);
  const losses = lossesOf(context, resources);
  const hasUnreadOwner = unreadOwnerTest(context);
  const takers = groupBy(
    [...losses].flatMap(([namespace, { worst }]) =>
      [...worst].filter((lost) => namespaceOf(lost) !== namespace).map((lost) => ({ lost, namespace })),
    ),
    ({ lost }) => lost,
  );

  function ownFate(resource: Resource): Cell {
    const policy = policyIn(context.contexts, resource);
    const loss = losses.get(namespaceOf(resource));
    if (!policy || !loss || !standsAlone(resource)) return { value: null };
    const isManaged = policy.value === 'manage';
    if (isManaged && policy.from !== 'assumed') return { value: 'deleted' };
    if (loss.sure.has(resource)) return { value: 'deleted', detail: 'with its parent', note: WITH_PARENT };
    if (loss.worst.has(resource))
      return {
        value: UNKNOWN,
        detail: isManaged ? 'deleted by default' : 'deleted if its parent is',
        note: unknownPolicy,
      };
    return hasUnreadOwner(resource)
      ? { value: UNKNOWN, detail: 'owner not read', note: OWNER_UNREAD }
      : { value: 'kept' };
  }

  /** Whoever looks at one namespace's rows sees none of what other namespaces lose with it. */
  function withReach(resource: Resource, fate: Cell): Cell {
    const reach = losses.get(namespaceOf(resource))?.reachOf(resource) ?? [];
    if (reach.length === 0 || fate.value === null) return fate;
    const along = `may take along resources of ${listSome(reach, NAMESPACES_SHOWN)}`;
    return { ...fate, detail: fate.detail ? `${fate.detail}; ${along}` : along };
  }

  const { namespaces, unread } = context.inventory;
  const unreadPlaces = [...new Set(unread.map(({ namespace }) => namespace))];
  function othersOf(resource: Resource, own: Cell): Cell {
    const known = (takers.get(resource) ?? []).map(({ namespace }) => namespace).sort();
    if (known.length > 0) return { value: known.join(', ') };
    const isPartial = namespaces !== null || unreadPlaces.some((place) => place !== resource.namespace);
    return isPartial && own.value !== null ? { value: UNKNOWN, note: OTHERS_UNREAD } : { value: null };
  }

  return (resource) => {
    const own = withReach(resource, ownFate(resource));
    return { own, others: othersOf(resource, own) };
  };
}
