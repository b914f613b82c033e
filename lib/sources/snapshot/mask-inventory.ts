import type { Gap, Inventory } from '../../model/inventory';
import { maskLifecycle } from '../../model/lifecycle';
import { maskManagedBy } from '../../model/managed-by';
import { maskMessage } from '../../model/masking/mask-message';
import { maskAddresses } from '../../model/masking/mask-text';
import { maskName, maskNameOrNull } from '../../model/masking/shapes';
import type { Resource, VersionClaim } from '../../model/resource';
import type { JsonObject } from '../../model/util/json';
import { withoutRemoteAddresses } from '../../model/util/remote-address';

function maskClaim(claim: VersionClaim): VersionClaim {
  return claim.manager === undefined ? claim : { ...claim, manager: maskName(claim.manager) };
}

/** A stored resource, masked as a reader would mask it today. Its id and its validation errors stay. */
export function maskResource(resource: Resource, document: JsonObject): Resource {
  const { version, otherVersions, health, lifecycle, managedBy } = resource;
  return {
    ...resource,
    version: version && maskClaim(version),
    otherVersions: otherVersions.map(maskClaim),
    health: health && {
      ...health,
      reason: maskNameOrNull(health.reason),
      message: health.message && maskMessage(health.message),
    },
    lifecycle: maskLifecycle(lifecycle),
    managedBy: managedBy.map(maskManagedBy),
    document,
  };
}

function maskGap({ reason, subject, message }: Gap): Gap {
  return { reason, subject: maskAddresses(subject), message: maskAddresses(withoutRemoteAddresses(message)) };
}

/** The text beside the resources. */
export function maskInventory({ managingObjects, gaps, ...inventory }: Inventory): Inventory {
  return {
    ...inventory,
    managingObjects: managingObjects.map((each) => ({
      ...each,
      managedBy: each.managedBy.map(maskManagedBy),
    })),
    gaps: gaps.map(maskGap),
  };
}
