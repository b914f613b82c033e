import { isStorageVersion } from '../../catalogue/versions';
import { splitApiVersion } from '../../model/group-kind';
import { maskText } from '../../model/masking/mask-text';
import type { FieldManager, Resource } from '../../model/resource';
import { compareText } from '../../model/util/collections';
import { asList, asObject, asText, type JsonObject } from '../../model/util/json';

/** Helm writes under the name of its program: helm, helm3, helm-controller, terraform-provider-helm. */
export function isHelm({ manager = '' }: { manager?: string }): boolean {
  return manager.includes('helm');
}

/** The version in the manifest that Helm has stored, as far as the object shows it. The entries come newest first. */
function versionInRelease(entries: FieldManager[], original: string | null): string | null {
  const byHelm = entries.filter((entry) => isHelm(entry) && !isStorageVersion(entry.version));
  const [newest] = byHelm;
  if (!newest || byHelm.some(({ version }) => version === original)) return original;
  // Helm 3 leaves its entry as it is when only the version changes. So Helm made the move, unless another could have.
  const isMovedByAnother =
    entries.some(({ version }) => version === original) ||
    newest.version.replace('v1alpha1api', 'v1beta') === original;
  return newest.isApply || isMovedByAnother ? newest.version : original;
}

/** The newest first. */
export function managedFieldsOf(metadata: unknown): JsonObject[] {
  return asList(asObject(metadata).managedFields)
    .map(asObject)
    .sort((left, right) => compareText(asText(right.time) ?? '', asText(left.time) ?? ''));
}

export function fieldManagersOf({ metadata }: JsonObject): FieldManager[] {
  return managedFieldsOf(metadata).map(({ manager, apiVersion, operation }) => ({
    manager: maskText(asText(manager) ?? 'unknown'),
    version: splitApiVersion(asText(apiVersion) ?? '').version,
    isApply: operation === 'Apply',
  }));
}

/** What `managedFields` says beyond the author's version, which is `written`. */
export function readFieldManagers(
  object: JsonObject,
  written: string | undefined,
): Pick<Resource, 'fieldManagers' | 'helmVersion'> {
  const fieldManagers = fieldManagersOf(object);
  const helmVersion = versionInRelease(fieldManagers, asText(asObject(object.spec).originalVersion));
  return {
    ...(fieldManagers.length > 0 && { fieldManagers }),
    ...(helmVersion !== null && helmVersion !== written && { helmVersion }),
  };
}
