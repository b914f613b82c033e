import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { stableId } from '../model/stable-id';
import type { Inventory, Resource } from '../model/inventory';
import { armKey } from '../engine/ownership/arm-path';
import type { Links } from '../engine/ownership/links';
import type { Ownership, Placement } from '../engine/ownership/resolve';
import { placingOf } from '../engine/cache-key';
import type { Trouble } from './root-cause';
import { traitsOf, type Traits } from './traits';
import type { NodeName, StandIn } from './types';

export interface PlacedSource {
  inventory: Inventory;
  links: Links;
  ownership: Ownership;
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
  placement: Placement;
  traits: Traits;
  /** The same for those of which one can be judged for all. */
  likeness: string;
  isUnready: boolean;
  standsFor: null;
}

/** Stands for an owner that was not read: one in Azure, a missing one, or an unreadable one. */
interface StandInNode extends Branch {
  resource: null;
  isUnready: false;
  standsFor: StandIn;
}

export type TreeNode = ResourceNode | StandInNode;

type Content =
  | Pick<ResourceNode, 'resource' | 'placement' | 'traits' | 'likeness' | 'isUnready' | 'standsFor'>
  | Pick<StandInNode, 'resource' | 'isUnready' | 'standsFor'>;

/** One literal for all nodes, because passes over 50,000 of them are several times as fast where they share a shape. */
function createNode<Own extends Content>(
  { id, kind, name, namespace }: NodeName,
  source: PlacedSource,
  content: Own,
): Branch & Own {
  const { resource, standsFor, placement, traits, likeness, isUnready } = content as Partial<ResourceNode>;
  const node = {
    id,
    kind,
    name,
    namespace,
    source,
    resource,
    standsFor,
    placement,
    traits,
    likeness,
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
  placement: Placement,
  source: PlacedSource,
  catalogue: Catalogue,
): ResourceNode {
  const traits = traitsOf(resource, placement, catalogueFor(source.inventory, catalogue));
  const likeness = `${traits.likeness} ${placingOf(resource, placement)} ${source.inventory.name}`;
  const isUnready = resource.health !== null && resource.health.state !== 'ready';
  return createNode(resource, source, { resource, placement, traits, likeness, isUnready, standsFor: null });
}

export function standInFor({
  placement: { owner, shownUnder },
  source,
  namespace,
}: ResourceNode): StandInNode | null {
  const { state, armId = '', group = '', kind = '', name = '' } = owner;
  if (shownUnder || state === 'found' || state === 'none') return null;
  const from = source.inventory.name;
  const identity =
    state === 'external'
      ? { id: stableId(state, from, armKey(armId)), kind: 'Azure', name: armId, namespace: null }
      : { id: stableId(state, from, namespace, group, kind, name), kind, name, namespace };
  return createNode(identity, source, { resource: null, isUnready: false, standsFor: state });
}
