import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { nearestKind, nearestVersion } from '../catalogue/spelling';
import { crdName, kindKey } from '../model/group-kind';
import type { Installation } from '../model/installation';
import type { Gap, Inventory } from '../model/inventory';
import { displayName, displayNameAndPlace } from '../model/names';
import { mayCross, type Upgrade } from '../model/release';
import type { Resource } from '../model/resource';
import { didYouMean } from '../model/util/nearest';
import type { OperatorContext } from './operator';
import { upgradeGaps } from './upgrade';

export function unknownKindGap(subject: string, nearest?: string): Gap {
  const message = `aso-ready does not know this kind, so it was not checked. It may be newer, a fork's, or misspelt.${didYouMean(nearest)}`;
  return { reason: 'unknown-kind', subject, message };
}

/** Why a resource could not be checked at all, if so. */
export function notCheckedGap(resource: Resource, catalogue: Catalogue): Gap | null {
  if (resource.operator !== catalogue.name) return null;
  const kind = catalogue.kind(resource);
  // A cluster names its unknown kinds itself, with objects or without.
  if (!kind) {
    const isUnchecked = resource.origin === 'manifest' && resource.validationErrors.length === 0;
    return isUnchecked ? unknownKindGap(kindKey(resource), nearestKind(resource, catalogue)) : null;
  }
  if (!resource.version) {
    const message = resource.location
      ? 'It was dumped from a cluster, so its apiVersion is the one served, and nothing says which one its manifest has. Check the cluster itself, or dump with --show-managed-fields. If you apply this file, take out its uid and resourceVersion.'
      : 'Nothing says which apiVersion its manifest has: no originalVersion, last-applied or managedFields. Check the manifest instead.';
    return { reason: 'unknown-version', subject: displayNameAndPlace(resource), message };
  }
  const { version } = resource.version;
  if (kind.versions.has(version) || resource.validationErrors.length > 0) return null;
  const message = `aso-ready does not know this API version, so it was not checked. It may be newer, a fork's, or misspelt.${didYouMean(nearestVersion(version, kind))}`;
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}

/** What was not checked, whatever the target. */
export function gapsForAnyTarget(inventory: Inventory, builtIn: Catalogue): Gap[] {
  const catalogue = catalogueFor(inventory, builtIn);
  return [...inventory.gaps, ...inventory.resources.flatMap((each) => notCheckedGap(each, catalogue) ?? [])];
}

function unverifiedGaps(resource: Resource, upgrade: Upgrade): Gap[] {
  return resource.unverifiedFields
    .filter(({ release }) => mayCross(release, upgrade))
    .map(({ path, release }) => ({
      reason: 'field-unverified',
      subject: displayName(resource),
      message: `${release} changes ${path}, and the stored object does not show whether that is set. Check the manifest instead.`,
    }));
}

/** A stored version that the catalogue has never heard of may be a newer release's, or a fork's. */
function unknownStoredVersionGaps({ crds }: Installation, catalogue: Catalogue): Gap[] {
  return (crds ?? []).flatMap((crd) =>
    crd.storedVersions
      .filter((version) => catalogue.kind(crd)?.versions.has(version) === false)
      .map((version) => ({
        reason: 'unknown-version',
        subject: `${crdName(crd)} ${version}`,
        message:
          "aso-ready does not know this stored version, so the target may lack it. It may be newer, or a fork's.",
      })),
  );
}

function otherTargetGaps({ inventory, catalogue, main, target }: OperatorContext): Gap[] {
  const rendered = inventory.filesRead?.renderedFor;
  if (!rendered || rendered === target || catalogue.name !== main.catalogue.name) return [];
  const message = `A chart asks which APIs are served, and was rendered for ${rendered}. It may give other objects under ${target}: read the files again with --target ${target}.`;
  return [{ reason: 'other-target', subject: '.Capabilities.APIVersions', message }];
}

/** What an operator's schemas leave open. */
export function schemaGaps(context: OperatorContext, doubtful: Resource[]): Gap[] {
  const { inventory, catalogue } = context;
  const installation = inventory.installations[catalogue.name];
  return [
    ...upgradeGaps(context),
    ...otherTargetGaps(context),
    ...(installation ? unknownStoredVersionGaps(installation, catalogue) : []),
    ...doubtful
      .filter(({ operator }) => operator === catalogue.name)
      .flatMap((resource) => notCheckedGap(resource, catalogue) ?? unverifiedGaps(resource, context)),
  ];
}
