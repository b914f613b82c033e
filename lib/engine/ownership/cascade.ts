import type { Catalogue } from '../../catalogue/catalogue';
import type { Consequences, EffectivePolicy, Cascade, CascadeMember, Unseen } from '../../model/cascade';
import { kindKey, type GroupKind } from '../../model/group-kind';
import type { UnreadKind } from '../../model/inventory';
import { standsAlone } from '../../model/ownership';
import type { OwnerLink, Resource } from '../../model/resource';
import { defineIndex, type ResourceIndex } from '../../model/resource-index';
import { closure } from '../../model/util/closure';
import { uniqueBy } from '../../model/util/collections';
import type { OperatorContext, SourceContext } from '../operator';
import { RESOURCE_GROUP } from './arm-path';
import { findByScope } from './arm-scopes';

export interface CascadeIndex {
  cascadeOf: (resource: Resource) => Cascade;
  /** False for a part of another object, and where it is not known what its operator would do. */
  hasCascade: (resource: Resource) => boolean;
  /** What is linked to it from below, by `owner.name` or ownerReferences. */
  dependentsOf: (resource: Resource) => Resource[];
  /** The resource, its dependents, and theirs. Owners come first. */
  subtreeOf: (resource: Resource) => Resource[];
}

function exportKey({ kind, name }: Pick<OwnerLink, 'kind' | 'name'>, { namespace }: Resource): string {
  return `${namespace}/${kind}/${name}`;
}

function exportKeys(resource: Resource): string[] {
  return resource.lifecycle.exports.map((own) => exportKey(own, resource));
}

function indexOf(keysOf: (resource: Resource) => string[]): ResourceIndex<string> {
  return defineIndex((resource) => (standsAlone(resource) ? keysOf(resource) : []));
}

const byUid = indexOf(({ lifecycle: { uid } }) => (uid === null ? [] : [uid]));
const byExport = indexOf(exportKeys);
const byOwnerLink = indexOf((resource) =>
  resource.lifecycle.ownerLinks.flatMap((link) =>
    link.kind === 'Secret' || link.kind === 'ConfigMap' ? [link.uid, exportKey(link, resource)] : link.uid,
  ),
);

function unreadBelow(subtree: Resource[], candidates: UnreadKind[], catalogue: Catalogue): UnreadKind[] {
  if (subtree[0]?.operator !== catalogue.name) return [];
  const canLieUnder = (name: GroupKind, parent: string): boolean => {
    const kind = catalogue.kind(name);
    return !kind || kind.owner === 'any' || (kind.owner !== null && kindKey(kind.owner) === parent);
  };
  const kinds = closure(subtree.map(kindKey), (parent) =>
    candidates.filter((kind) => canLieUnder(kind, parent)).map(kindKey),
  );
  return candidates.filter((kind) => [...kinds].some((parent) => canLieUnder(kind, parent)));
}

/** Null for an object that stands for nothing in Azure. */
export function policyIn(contexts: OperatorContext[], resource: Resource): EffectivePolicy | null {
  const context = contexts.find(({ operator }) => operator.name === resource.operator);
  return context?.operator.policyOf?.(resource, context) ?? null;
}

export function indexCascades({ inventory, ownerGraph, contexts, catalogue }: SourceContext): CascadeIndex {
  const { resources } = inventory;
  /** A link to an export counts as one to the resource that it goes with. */
  const ownerBehind = (link: OwnerLink, dependent: Resource): Resource | undefined =>
    byUid.find(resources, link.uid).at(-1) ?? byExport.find(resources, exportKey(link, dependent)).at(-1);
  const childrenOf = (owner: Resource): Resource[] =>
    ownerGraph.get(owner)?.children.filter(standsAlone) ?? [];
  const contents = findByScope(resources);
  const served = new Map(
    Object.values(inventory.installations)
      .flatMap(({ crds }) => crds ?? [])
      .map((crd) => [kindKey(crd), crd.served]),
  );
  const unreadKinds = new Set(inventory.unread.map(kindKey));

  const linked = (owner: Resource): Resource[] =>
    byOwnerLink
      .find(resources, owner.lifecycle.uid ?? '', ...exportKeys(owner))
      .filter((dependent) =>
        dependent.lifecycle.ownerLinks.some((link) => ownerBehind(link, dependent) === owner),
      );
  const byName = (owner: Resource): Resource[] =>
    childrenOf(owner).filter((child) => child.owner && 'name' in child.owner);
  const dependentsOf = (owner: Resource): Resource[] => [...byName(owner), ...linked(owner)];
  const subtreeOf = (root: Resource): Resource[] => [...closure([root], dependentsOf)];

  const consequencesOf = (resource: Resource): (Consequences | null)[] =>
    contexts.flatMap((context) =>
      context.operator.deletes ? [context.operator.deletes(resource, context)] : [],
    );

  function isGone(link: OwnerLink, dependent: Resource, collected: Set<Resource>): boolean {
    // The garbage collector cannot look up an owner at a version that is no longer served, and leaves the object alone.
    if (served.get(kindKey(link))?.includes(link.version) === false) return false;
    const owner = ownerBehind(link, dependent);
    return owner
      ? collected.has(owner)
      : catalogue.kind(link) !== undefined && !unreadKinds.has(kindKey(link));
  }

  function collectedWith(root: Resource): Set<Resource> {
    // ASO links a manifest to its named owner once it is applied.
    if (root.origin === 'manifest') return closure([root], byName);
    return closure([root], (owner, collected) => [
      ...linked(owner).filter((dependent) =>
        dependent.lifecycle.ownerLinks.every((link) => isGone(link, dependent, collected)),
      ),
      ...consequencesOf(owner).flatMap((consequences) => consequences?.resources ?? []),
    ]);
  }

  function unreadWith(root: Resource, collected: Set<Resource>): UnreadKind[] {
    const consequences = [...collected].flatMap(consequencesOf).flatMap((known) => known ?? []);
    const tops = [root, ...consequences.flatMap(({ resources: deleted }) => deleted)];
    const unread = [
      ...tops.flatMap((top) => {
        const beside = inventory.unread.filter(
          ({ namespace }) => (namespace ?? top.namespace) === top.namespace,
        );
        return beside.length > 0 ? unreadBelow(subtreeOf(top), beside, catalogue) : [];
      }),
      ...consequences.flatMap((known) => known.unread),
    ];
    return uniqueBy(unread, (kind) => `${kindKey(kind)} ${kind.namespace}`);
  }

  /** What names its owner by ARM ID may be in any namespace, and Azure deletes what no object stands for too. */
  function unseenWith(root: Resource, lost: Resource[]): Unseen[] {
    const elsewhere = inventory.unread.filter(
      ({ namespace }) => namespace !== null && namespace !== root.namespace,
    );
    const isPartial = inventory.namespaces !== null || unreadBelow(lost, elsewhere, catalogue).length > 0;
    const isDiscovered = inventory.gaps.every(
      ({ reason }) => reason !== 'crds-unreadable' && reason !== 'unreachable',
    );
    const places: (Unseen | false)[] = [
      (root.origin === 'manifest' || !isDiscovered) && 'cluster',
      lost.length > 0 && isPartial && 'other-namespaces',
      lost.some((resource) => catalogue.kind(resource)?.armType === RESOURCE_GROUP) && 'resource-group',
    ];
    return places.filter((place) => place !== false);
  }

  function cascadeOf(root: Resource): Cascade {
    const policyOf = (resource: Resource): EffectivePolicy | null => policyIn(contexts, resource);
    const collected = collectedWith(root);
    const deleted = new Set([...collected].filter((member) => policyOf(member)?.value === 'manage'));

    const inside = contents([...deleted].flatMap((member) => ownerGraph.get(member)?.armPath ?? []));
    const lost = closure([...deleted, ...inside], childrenOf);

    const members = [...new Set([...collected, ...lost])].map((resource): CascadeMember => {
      const fate = deleted.has(resource) ? 'deleted' : lost.has(resource) ? 'with-parent' : 'kept';
      const policy = policyOf(resource);
      return { resource, isCollected: collected.has(resource), policy, azure: policy ? fate : 'none' };
    });
    return { members, unread: unreadWith(root, collected), unseen: unseenWith(root, [...lost]) };
  }
  const hasCascade = (resource: Resource): boolean =>
    standsAlone(resource) && !consequencesOf(resource).includes(null);
  return { cascadeOf, hasCascade, dependentsOf, subtreeOf };
}
