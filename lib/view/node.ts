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
import { stableId } from '../model/stable-id';
import { remember } from '../model/util/collections';
import type { NodeName, OwnerPlaceholder } from './types';

/** What follows from a resource alone. */
interface Traits {
  kindKey: string;
  /** A chart goes without its version, as in the grouped outputs. */
  producer: string | null;
  /** In lower case. */
  searchText: string;
  cacheKey: string;
  isDoubtful: boolean;
}

// An unchanged resource keeps its identity, so a change elsewhere does not cost this again.
const traitsUnder = remember((catalogue: Catalogue) =>
  remember((resource: Resource) => deriveTraits(resource, catalogue)),
);

function deriveTraits(resource: Resource, catalogue: Catalogue): Traits {
  const { group, kind, namespace, name, version, armId, location, managedBy } = resource;
  const producer = managedBy[0] ? describeManagedBy(splitChartVersion(managedBy[0]).unversioned) : null;
  const words = [kind, name, namespace, group, version?.version, armId, location?.file, producer];
  return {
    kindKey: kindKey(resource),
    producer,
    searchText: words.join(' ').toLowerCase(),
    cacheKey: stableId(cacheKeyOf(resource)),
    isDoubtful: isDoubtful(resource, catalogue),
  };
}

function traitsOf(resource: Resource, { link }: Ownership, catalogue: Catalogue): Traits {
  // Another object can change what manages it.
  if (link?.managedBy) return deriveTraits({ ...resource, managedBy: link.managedBy }, catalogue);
  return traitsUnder(catalogue)(resource);
}

export interface PlacedSource {
  inventory: Inventory;
  links: Links;
  ownerGraph: OwnerGraph;
}

interface Branch extends NodeName {
  source: PlacedSource;
  parent: TreeNode | null;
  /** Its place in `Tree.nodes`. Its descendants follow it, up to but not including `end`. */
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

type Content =
  | Pick<ResourceNode, 'resource' | 'ownership' | 'traits' | 'cacheKey' | 'isUnready' | 'standsFor'>
  | Pick<PlaceholderNode, 'resource' | 'isUnready' | 'standsFor'>;

/** One literal for all nodes, because passes over 50,000 of them are several times as fast where they share a shape. */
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
