import { catalogueFor } from '../catalogue/for-inventory';
import { ownershipKeyOf } from '../engine/cache-key';
import type { Checkers } from '../engine/operator';
import { armKey } from '../engine/ownership/arm-path';
import type { Links } from '../engine/ownership/links';
import type { Inventory } from '../model/inventory';
import { operatorOf } from '../model/operators';
import type { OwnerGraph, Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { stableId } from '../model/stable-id';
import { traitsOf, type Traits } from './traits';
import type { NodeName, OwnerPlaceholder } from './types';

export interface PlacedSource {
  inventory: Inventory;
  links: Links;
  ownerGraph: OwnerGraph;
}

interface Branch extends NodeName, Trouble {
  source: PlacedSource;
  parent: TreeNode | null;
  /** Its place in `Tree.nodes`. Its descendants follow it, up to but not including `end`. */
  index: number;
  end: number;
  depth: number;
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
  const traits = traitsOf(
    resource,
    ownership,
    catalogueFor(source.inventory, operatorOf(resource, operators).catalogue),
  );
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

interface Trouble {
  /** For what waits, the owner that it waits for in the end. For what is ready, the first failure under it. */
  cause: TreeNode | null;
  unreadyBelow: number;
}
