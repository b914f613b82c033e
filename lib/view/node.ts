import { LRUCache } from 'lru-cache';
import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { cacheKeyOf, ownershipKeyOf } from '../engine/cache-key';
import type { Checkers } from '../engine/operator';
import { armKey } from '../engine/ownership/arm-path';
import type { Links } from '../engine/ownership/links';
import { isDoubtful } from '../engine/report/source-report';
import { splitChartVersion } from '../model/charts';
import { kindKey } from '../model/group-kind';
import type { Inventory } from '../model/inventory';
import { describeManagedBy } from '../model/names';
import { operatorOf } from '../model/operators';
import type { OwnerGraph, Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { digestOf, stableId } from '../model/stable-id';
import { remember } from '../model/util/collections';
import type { NodeName, OwnerPlaceholder } from './types';

const TRAITS_SHARED = 10_000;

/** What follows from a resource alone, and is the same for like ones. */
interface Traits {
  kindKey: string;
  /** A chart goes without its version, as in the grouped outputs. */
  producer: string | null;
  cacheKey: string;
  isDoubtful: boolean;
}

const sharedUnder = remember<Catalogue, LRUCache<string, Traits>>(() => new LRUCache({ max: TRAITS_SHARED }));

function deriveTraits(resource: Resource, catalogue: Catalogue): Traits {
  const [manager] = resource.managedBy;
  const producer = manager ? describeManagedBy(splitChartVersion(manager).unversioned) : null;
  const cacheKey = digestOf(cacheKeyOf(resource));
  const [shared, key] = [sharedUnder(catalogue), `${cacheKey} ${producer}`];
  const traits = shared.get(key) ?? {
    kindKey: kindKey(resource),
    producer,
    cacheKey,
    isDoubtful: isDoubtful(resource, catalogue),
  };
  shared.set(key, traits);
  return traits;
}

// An unchanged resource keeps its identity, so neither a change elsewhere nor another viewer costs this again.
const traitsUnder = remember((catalogue: Catalogue) =>
  remember((resource: Resource) => deriveTraits(resource, catalogue)),
);

function traitsOf(resource: Resource, { link }: Ownership, catalogue: Catalogue): Traits {
  // Another object can change what manages it.
  if (link?.managedBy) return deriveTraits({ ...resource, managedBy: link.managedBy }, catalogue);
  return traitsUnder(catalogue)(resource);
}

export interface PlacedSource {
  inventory: Inventory;
  /** Among the sources, as they were given. */
  position: number;
  links: Links;
  ownerGraph: OwnerGraph;
}

/** A root and all that is under it, in the order of the rows. It never changes: a change grows another. */
export interface Subtree {
  nodes: [root: TreeNode, ...TreeNode[]];
  resources: Nodes;
}

interface Branch extends NodeName {
  source: PlacedSource;
  parent: TreeNode | null;
  subtree: Subtree;
  /** Its place in its subtree. Its descendants follow it, up to but not including `end`. */
  index: number;
  end: number;
  depth: number;
  /** For what waits, the owner that it waits for in the end. For what is ready, the first failure under it. */
  cause: TreeNode | null;
  unreadyBelow: number;
}

export interface ResourceNode extends Branch {
  resource: Resource;
  ownership: Ownership;
  traits: Traits;
  /** The same for those of which one can be checked for all. */
  cacheKey: string;
  isUnready: boolean;
  standsFor: null;
}

/** Stands for an owner that was not read: one in Azure, a missing one, or an unreadable one. */
interface PlaceholderNode extends Branch {
  resource: null;
  isUnready: false;
  standsFor: OwnerPlaceholder;
}

export type TreeNode = ResourceNode | PlaceholderNode;

export type Nodes = [ResourceNode, ...ResourceNode[]];

type Content =
  | Pick<ResourceNode, 'resource' | 'ownership' | 'traits' | 'cacheKey' | 'isUnready' | 'standsFor'>
  | Pick<PlaceholderNode, 'resource' | 'isUnready' | 'standsFor'>;

/** One literal for all nodes, because passes over them are several times as fast where they share a shape. */
function createNode<Own extends Content>(
  { id, kind, name, namespace }: NodeName,
  source: PlacedSource,
  content: Own,
): Branch & Own {
  const { resource, standsFor, ownership, traits, cacheKey, isUnready } = content as Partial<ResourceNode>;
  const node = {
    id,
    kind,
    name,
    namespace,
    source,
    resource,
    standsFor,
    ownership,
    traits,
    cacheKey,
    isUnready,
    parent: null,
    subtree: null as Subtree | null,
    index: 0,
    end: 0,
    depth: 0,
    cause: null,
    unreadyBelow: 0,
  };
  return node as Branch as Branch & Own;
}

export function resourceNode(
  resource: Resource,
  ownership: Ownership,
  source: PlacedSource,
  operators: Checkers,
): ResourceNode {
  const catalogue = catalogueFor(source.inventory, operatorOf(resource, operators).catalogue);
  const traits = traitsOf(resource, ownership, catalogue);
  const cacheKey = `${traits.cacheKey} ${ownershipKeyOf(resource, ownership)} ${source.inventory.name}`;
  const isUnready = resource.health !== null && resource.health.state !== 'ready';
  return createNode(resource, source, { resource, ownership, traits, cacheKey, isUnready, standsFor: null });
}

export function placeholderFor({
  ownership: { owner, shownUnder },
  source,
  namespace,
}: ResourceNode): PlaceholderNode | null {
  const { state, armId = '', group = '', kind = '', name = '' } = owner;
  if (shownUnder || state === 'found' || state === 'none') return null;
  const from = source.inventory.name;
  const identity =
    state === 'external'
      ? { id: stableId(state, from, armKey(armId)), kind: 'Azure', name: armId, namespace: null }
      : { id: stableId(state, from, namespace, group, kind, name), kind, name, namespace };
  return createNode(identity, source, { resource: null, isUnready: false, standsFor: state });
}
