import type { Catalogue } from '../catalogue/catalogue';
import { kindKey, type GroupKind } from '../catalogue/format';
import type { Inventory, OwnerLink, Resource, UnreadKind } from '../inventory/types';
import { effectivePolicy, type EffectivePolicy } from '../operators/aso/policy';
import { groupBy } from '../shared/collections';
import { armKey } from './arm-path';
import type { Ownership } from './resolve';

export interface Reached {
  resource: Resource;
  /** Whether Kubernetes deletes the object, and with it the Secrets and ConfigMaps that it exports. */
  isCollected: boolean;
  policy: EffectivePolicy;
  /** `with-parent`: Azure deletes it along with what contains it, whatever its own policy. */
  azure: 'deleted' | 'with-parent' | 'kept';
}

export interface Reach {
  /** The deleted resource comes first. */
  members: Reached[];
  /** Kinds that could not be listed, and that could hold more. */
  unread: UnreadKind[];
}

export interface ReachIndex {
  reachOf: (resource: Resource) => Reach;
  /** The resource and all that is linked to it from below, by `owner.name` or ownerReferences. Owners come first. */
  familyOf: (resource: Resource) => Resource[];
}

interface Estate {
  inventory: Inventory;
  ownership: Ownership;
  installed: string | null;
  catalogue: Catalogue;
}

/** A set grows while it is iterated, so this visits each member once, and a cycle ends. */
function closure<Member>(
  start: Iterable<Member>,
  next: (member: Member, found: Set<Member>) => Member[],
): Set<Member> {
  const found = new Set(start);
  for (const member of found) for (const other of next(member, found)) found.add(other);
  return found;
}

/** `/a/b/c` lies in `/a/b` and `/a`. */
function scopesOf(armId: string): string[] {
  const segments = armKey(armId).split('/');
  return segments.map((_, index) => segments.slice(0, index + 1).join('/'));
}

function unreadBelow(family: Resource[], { inventory, catalogue }: Estate): UnreadKind[] {
  const canLieUnder = (name: GroupKind, parent: string): boolean => {
    const kind = catalogue.kind(name);
    return !kind || kind.owner === 'any' || (kind.owner !== null && kindKey(kind.owner) === parent);
  };
  const candidates = inventory.unread.filter(
    ({ namespace }) => namespace === null || namespace === family[0]?.namespace,
  );
  const kinds = closure(family.map(kindKey), (parent) =>
    candidates.filter((kind) => canLieUnder(kind, parent)).map(kindKey),
  );
  return candidates.filter((kind) => [...kinds].some((parent) => canLieUnder(kind, parent)));
}

export function indexReach(estate: Estate): ReachIndex {
  const { inventory, ownership, installed, catalogue } = estate;
  const resources = inventory.resources.filter(({ host }) => host === undefined);
  const byUid = new Map(resources.map((resource) => [resource.lifecycle.uid, resource]));
  const children = groupBy(resources, (resource) => ownership.get(resource)?.parent);
  const links = groupBy(
    resources.flatMap((resource) => resource.lifecycle.ownerLinks.map(({ uid }) => ({ uid, resource }))),
    ({ uid }) => uid,
  );
  const served = new Map(inventory.installation?.crds?.map((crd) => [kindKey(crd), crd.served]));
  const unreadKinds = new Set(inventory.unread.map(kindKey));

  const linked = ({ lifecycle }: Resource): Resource[] =>
    (links.get(lifecycle.uid ?? '') ?? []).map(({ resource }) => resource);
  const byName = (owner: Resource): Resource[] =>
    (children.get(owner) ?? []).filter((child) => child.owner && 'name' in child.owner);
  const familyOf = (root: Resource): Resource[] => [
    ...closure([root], (owner) => [...byName(owner), ...linked(owner)]),
  ];

  function isGone(link: OwnerLink, collected: Set<Resource>): boolean {
    // The garbage collector cannot look up an owner at a version that is no longer served, and leaves the object alone.
    if (served.get(kindKey(link))?.includes(link.version) === false) return false;
    const owner = byUid.get(link.uid);
    return owner
      ? collected.has(owner)
      : catalogue.kind(link) !== undefined && !unreadKinds.has(kindKey(link));
  }

  function collectedWith(root: Resource): Set<Resource> {
    // ASO links a manifest to its named owner once it is applied.
    if (root.origin === 'manifest') return closure([root], byName);
    return closure([root], (owner, collected) =>
      linked(owner).filter(({ lifecycle }) => lifecycle.ownerLinks.every((link) => isGone(link, collected))),
    );
  }

  function reachOf(root: Resource): Reach {
    const policyOf = (resource: Resource): EffectivePolicy =>
      effectivePolicy(resource, inventory.installation, installed);
    const collected = collectedWith(root);
    const deleted = new Set([...collected].filter((member) => policyOf(member).value === 'manage'));

    const deletedIds = new Set([...deleted].flatMap(({ armId }) => (armId ? armKey(armId) : [])));
    const liesInDeleted = ({ armId, owner }: Resource): boolean =>
      scopesOf(armId ?? (owner && 'armId' in owner ? owner.armId : '')).some((scope) =>
        deletedIds.has(scope),
      );
    const lost = closure(
      [...deleted, ...resources.filter(liesInDeleted)],
      (parent) => children.get(parent) ?? [],
    );

    const members = [...new Set([...collected, ...lost])].map((resource): Reached => {
      const azure = deleted.has(resource) ? 'deleted' : lost.has(resource) ? 'with-parent' : 'kept';
      return { resource, isCollected: collected.has(resource), policy: policyOf(resource), azure };
    });
    return { members, unread: unreadBelow(familyOf(root), estate) };
  }
  return { reachOf, familyOf };
}
