import { crc32 } from 'node:zlib';
import { armKey } from '../../engine/ownership/arm-path';
import { kindKey } from '../../model/group-kind';
import { managedByKey } from '../../model/managed-by';
import { MASK } from '../../model/masking/mask-text';
import { displayName } from '../../model/names';
import { standsAlone } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { defineIndex } from '../../model/resource-index';
import { groupBy, remember } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';
import { asoDetailsOf } from './details';
import { OPERATOR_NAME } from './keys';

function isLiteral(text: string | null | undefined): boolean {
  return !text?.includes(MASK) && !isVariable(text);
}

/** What two manifests must share to be sure of one namespace of one cluster. Plain files may be for several. */
function homeOf({ namespace, places, location, managedBy }: Resource): unknown[] {
  return [namespace ?? managedBy.map(managedByKey), places ? null : location?.file];
}

/** The same for two objects only if they are sure to stand for one Azure resource. */
function keyOfManifest(resource: Resource): string | null {
  const { owner, azureName, kind, namespace } = resource;
  const { credentialFrom } = asoDetailsOf(resource);
  const scope = owner && ('armId' in owner ? armKey(owner.armId) : owner.name);
  if (!azureName || ![azureName, namespace, credentialFrom].every(isLiteral)) return null;
  if (!isLiteral(owner && 'armId' in owner ? owner.armId : scope) || (!owner && kind !== 'ResourceGroup'))
    return null;
  // A resource group's subscription is that of its credential.
  const above = !owner
    ? [credentialFrom, homeOf(resource)]
    : 'armId' in owner
      ? scope
      : [owner, homeOf(resource)];
  return JSON.stringify([kindKey(resource), above, azureName.toLowerCase()]);
}

function keyOf(resource: Resource): string | null {
  const { operator, armId, origin } = resource;
  if (operator !== OPERATOR_NAME || !standsAlone(resource)) return null;
  if (armId) return isLiteral(armId) ? armKey(armId) : null;
  return origin === 'manifest' ? keyOfManifest(resource) : null;
}

// By a checksum, since the keys would take a tenth of what the resources do.
const byClaim = defineIndex((resource) => {
  const key = keyOf(resource);
  return key === null ? [] : [crc32(key) | 0];
});

const sharedAmong = remember((candidates: Resource[]) =>
  [...groupBy(candidates, keyOf).values()].filter((claims) => new Set(claims.map(displayName)).size > 1),
);

/** For each object that shares its Azure resource, all that claim it. Copies of one manifest are one claim. */
export const sharedClaimsIn = remember((resources: Resource[]): Map<Resource, Resource[]> => {
  const shared = new Map<Resource, Resource[]>();
  for (const claims of byClaim.several(resources).flatMap(sharedAmong))
    for (const claim of claims) shared.set(claim, claims);
  return shared;
});
