import type { UnreadKind } from './inventory';
import type { Resource } from './resource';

export const POLICIES = ['manage', 'detach-on-delete', 'skip'] as const;

export interface EffectivePolicy {
  value: (typeof POLICIES)[number];
  /** `assumed`: what decides could not be read, so it counts as `manage`, the worst case. */
  from: 'object' | 'namespace' | 'operator' | 'default' | 'assumed';
}

export interface CascadeMember {
  resource: Resource;
  /** Whether Kubernetes deletes the object, and with it the Secrets and ConfigMaps that it exports. */
  isCollected: boolean;
  /** Null, as `azure` is `none`, for an object that stands for nothing in Azure. */
  policy: EffectivePolicy | null;
  /** `with-parent`: Azure deletes it along with what contains it, whatever its own policy. */
  azure: 'deleted' | 'with-parent' | 'kept' | 'none';
}

export interface Cascade {
  /** The deleted resource comes first. */
  members: CascadeMember[];
  /** Kinds that could not be listed, and that could hold more. */
  unread: UnreadKind[];
  /** The other places that could hold more. */
  unseen: Unseen[];
}

export type Unseen = 'cluster' | 'other-namespaces' | 'resource-group';

export interface Consequences {
  resources: Resource[];
  unread: UnreadKind[];
}
