import type { Catalogue } from '../../catalogue/catalogue';
import type { Drift } from '../../catalogue/drift';
import { crdName, kindKey } from '../../model/group-kind';
import type { Gap, Inventory } from '../../model/inventory';
import { installedIn } from '../../model/operators';
import { covers, isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { uniqueBy } from '../../model/util/collections';
import { unknownKindGap } from '../coverage';
import { recheckResource, versionErrors } from './resource';

/** Only a target that serves the version can accept the object, so this needs no release of its own. */
function notCheckedThenGap(resource: Resource, version: string): Gap {
  const message =
    'aso-ready did not know this API version when the snapshot was taken, so its fields were not checked. Take a new snapshot.';
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}

/** Errs towards partial, which may leave a field not checked but gives no wrong finding. */
function partialAmong(resources: Resource[]): (resource: Resource) => boolean {
  // A patch with a selector may reach any object of its kind.
  const patchedKinds = new Set(resources.filter(({ patch }) => patch).map(kindKey));
  return (resource) => {
    const { origin, managedBy, document } = resource;
    // An embedded object is managed first by its host. Helm only labels the objects that it has completed.
    const isEmbedded = managedBy[0] !== undefined && managedBy[0].tool !== 'helm';
    return (
      origin === 'manifest' &&
      (isEmbedded || patchedKinds.has(kindKey(resource)) || document.spec === undefined)
    );
  };
}

/** A snapshot holds the validation errors of its own day's catalogue. Under another, they are brought up to date. */
export function recheck(inventory: Inventory, drift: Drift, catalogue: Catalogue): Inventory {
  const installed = installedIn(inventory, catalogue.name);
  const isPartial = partialAmong(inventory.resources);

  const crds = inventory.installations[catalogue.name]?.crds;
  const gaps = [...inventory.gaps];

  const resources = inventory.resources.map((resource): Resource => {
    if (resource.operator !== catalogue.name) return resource;
    const kind = catalogue.kind(resource);
    const version = kind?.versions.get(resource.version?.version ?? '');
    if (kind && version) {
      const kept = { resource, kind, version, drift, installed, isPartial: isPartial(resource) };
      if (drift.checked.some((release) => covers(version.served, release))) return recheckResource(kept);
      gaps.push(notCheckedThenGap(resource, version.name));
      return { ...resource, validationErrors: versionErrors(kept) };
    }
    // Left as if this catalogue had read it, so that the report names it as not checked.
    if (!kind && resource.origin === 'cluster' && !catalogue.conventions.isHost?.(resource)) {
      const crd = crds?.find((each) => each.group === resource.group && each.kind === resource.kind);
      gaps.push(unknownKindGap(crd ? crdName(crd) : kindKey(resource)));
    }
    const early = resource.validationErrors.filter(({ from, until }) => isAfter(drift.since, until ?? from));
    return { ...resource, validationErrors: early };
  });
  return { ...inventory, resources, gaps: uniqueBy(gaps, (gap) => JSON.stringify(gap)) };
}
