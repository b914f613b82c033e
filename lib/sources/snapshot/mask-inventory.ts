import { mapValues } from 'es-toolkit/object';
import type { Gap, Inventory } from '../../model/inventory';
import { maskLifecycle } from '../../model/lifecycle';
import { maskManagedBy } from '../../model/managed-by';
import { maskMessage } from '../../model/masking/mask-message';
import { maskAddresses, maskText } from '../../model/masking/mask-text';
import { maskName, maskNameOrNull } from '../../model/masking/shapes';
import type { Resource, VersionClaim, WrittenAs } from '../../model/resource';
import { maskTeam } from '../../model/team';
import type { JsonObject } from '../../model/util/json';
import { withoutRemoteAddresses } from '../../model/util/remote-address';

function maskClaim(claim: VersionClaim): VersionClaim {
  return claim.manager === undefined ? claim : { ...claim, manager: maskName(claim.manager) };
}

function maskWrittenAs({ namespace, name, producer, ...rest }: WrittenAs): WrittenAs {
  return {
    ...rest,
    namespace: namespace && maskText(namespace),
    name: maskText(name),
    ...(producer && { producer: maskManagedBy(producer) }),
  };
}

/** A stored resource, masked as a reader would mask it today. Its id and its validation errors stay. */
export function maskResource(resource: Resource, document: JsonObject): Resource {
  const { version, otherVersions, health, lifecycle, managedBy, writtenAs, team } = resource;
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
    ...(writtenAs && { writtenAs: writtenAs.map(maskWrittenAs) }),
    ...(team && { team: maskTeam(team) }),
    document,
  };
}

function maskGap({ reason, subject, message, uses, advice }: Gap): Gap {
  return {
    reason,
    subject: maskAddresses(subject),
    message: maskAddresses(withoutRemoteAddresses(message)),
    ...(uses && { uses: uses.map(maskAddresses) }),
    ...(advice && { advice: maskAddresses(advice) }),
  };
}

/** The text beside the resources. */
export function maskInventory({ managingObjects, gaps, ...inventory }: Inventory): Inventory {
  const { filesRead, teams } = inventory;
  return {
    ...inventory,
    ...(filesRead?.notices && { filesRead: { ...filesRead, notices: filesRead.notices.map(maskAddresses) } }),
    ...(teams && {
      teams: { ...teams, namespaces: mapValues(teams.namespaces, (team) => team && maskTeam(team)) },
    }),
    managingObjects: managingObjects.map((each) => ({
      ...each,
      managedBy: each.managedBy.map(maskManagedBy),
    })),
    gaps: gaps.map(maskGap),
  };
}
