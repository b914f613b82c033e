import type { Catalogue } from '../catalogue/catalogue';
import { kindKey } from '../catalogue/format';
import { displayNameAndPlace } from '../model/names';
import type { Gap, Resource } from '../model/inventory';
import { didYouMean } from '../model/util/nearest';
import { nearestKind, nearestVersion } from '../catalogue/spelling';

export function unknownKindGap(subject: string, nearest?: string): Gap {
  const message = `The catalogue does not know this kind, so it was not judged. It may be newer, a fork's, or misspelt.${didYouMean(nearest)}`;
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
  if (!kind) {
    const isUnjudged = resource.origin === 'manifest' && resource.rejections.length === 0;
    return isUnjudged ? unknownKindGap(kindKey(resource), nearestKind(resource, catalogue)) : null;
  }
  if (!resource.version) {
    const message = resource.location
      ? 'It was dumped from a cluster, so its apiVersion is the one served, and nothing says which was written. Check the cluster itself, or dump with --show-managed-fields. If you apply this file, take out its uid and resourceVersion.'
      : 'Nothing says which API version it was written at: no originalVersion, last-applied or managedFields.';
    return { reason: 'unknown-version', subject: displayNameAndPlace(resource), message };
  }
  const { version } = resource.version;
  if (kind.versions.has(version) || resource.rejections.length > 0) return null;
  const message = `The catalogue does not know this API version, so it was not judged. It may be newer, a fork's, or misspelt.${didYouMean(nearestVersion(version, kind))}`;
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}
