import type { Catalogue } from '../../catalogue/catalogue';
import { kindKey } from '../../catalogue/format';
import { displayName } from '../../inventory/names';
import type { Gap, Resource } from '../../inventory/types';

export function unknownKindGap(subject: string): Gap {
  const message =
    "The catalogue does not know this kind, so it was not judged. It may be newer, a fork's, or misspelt.";
  return { reason: 'unknown-kind', subject, message };
}

export function forbiddenKindGap(subject: string, namespace: string | null): Gap {
  const message =
    namespace === null
      ? 'Listing is forbidden across the cluster. Grant list, or name your namespaces with -n.'
      : `Listing is forbidden in namespace ${namespace}. Grant list there.`;
  return { reason: 'forbidden', subject, message };
}

/** Why a resource could not be judged at all, if so. */
export function unjudgedGap(resource: Resource, catalogue: Catalogue): Gap | null {
  const kind = catalogue.kind(resource);
  // A cluster names its unknown kinds itself, with objects or without.
  if (!kind) return resource.origin === 'manifest' ? unknownKindGap(kindKey(resource)) : null;
  if (!resource.version) {
    const message =
      'Nothing says which API version it was written at: no originalVersion, last-applied or managedFields.';
    return { reason: 'unknown-version', subject: displayName(resource), message };
  }
  const { version } = resource.version;
  if (kind.versions.has(version) || resource.rejections.length > 0) return null;
  const message =
    "The catalogue does not know this API version, so it was not judged. It may be newer, a fork's, or misspelt.";
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}
