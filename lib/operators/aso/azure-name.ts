import type { Kind } from '../../catalogue/kind';
import { kindKey } from '../../model/group-kind';
import { remember } from '../../model/util/collections';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { ANNOTATIONS } from './keys';

// Azure wants a UUID for these, and ASO makes one up.
const NAMED_BY_UUID = new Set([
  'RoleAssignment.authorization.azure.com',
  'RoleDefinition.authorization.azure.com',
  'SqlRoleAssignment.documentdb.azure.com',
]);

const hasAzureName = remember((kind: Kind) =>
  [...kind.versions.values()].some((version) => version.specHistory().at(-1)?.[1].fields?.azureName),
);

/** What ASO puts in `spec.azureName` when the author leaves it out; null where that is not the object's name. */
function defaultAzureName(object: JsonObject, kind: Kind): string | null {
  const { name, annotations } = asObject(object.metadata);
  const namedOtherwise =
    NAMED_BY_UUID.has(kindKey(kind)) || ANNOTATIONS.nameFromConfig in asObject(annotations);
  return namedOtherwise || !hasAzureName(kind) ? null : asText(name);
}

/** The default, where it applies: null once the author sets a name. */
export function impliedAzureName(object: JsonObject, kind: Kind): string | null {
  return asObject(object.spec).azureName ? null : defaultAzureName(object, kind);
}

export function azureNameOf(object: JsonObject, kind: Kind): string | null {
  return asText(asObject(object.spec).azureName) ?? kind.fixedName ?? defaultAzureName(object, kind);
}
