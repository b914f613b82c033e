import type { Kind } from '../../catalogue/kind';
import type { OwnerReference } from '../../model/inventory';
import { asObject, asText, type JsonObject } from '../../model/util/json';

/** From `spec.owner` alone: the owner labels are cut short, and `ownerReferences` may never be written. */
export function ownerOf(object: JsonObject, kind: Kind | undefined): OwnerReference | null {
  const owner = asObject(asObject(object.spec).owner);
  const armId = asText(owner.armId);
  if (armId) return { armId };

  const name = asText(owner.name);
  if (!name) return null;
  if (kind?.owner && kind.owner !== 'any') return { group: kind.owner.group, kind: kind.owner.kind, name };
  return { group: asText(owner.group) ?? '', kind: asText(owner.kind) ?? '', name };
}
