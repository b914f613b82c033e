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

interface Outcome {
  resource: Resource;
  gap?: Gap;
}

/** Only a target that serves the version can accept the object, so this needs no release of its own. */
function notCheckedThenGap(resource: Resource, version: string): Gap {
  const message =
    'The catalogue did not know this API version when the snapshot was taken, so its fields were not checked. Take a new snapshot.';
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}

/** Left as if this catalogue had read it, so that the report names it as not checked. */
function forgotten(
  resource: Resource,
  { installations }: Inventory,
  drift: Drift,
  catalogue: Catalogue,
): Outcome {
  const validationErrors = resource.validationErrors.filter(({ from, until }) =>
    isAfter(drift.since, until ?? from),
  );
  const outcome = { resource: { ...resource, validationErrors } };
  if (catalogue.kind(resource) || resource.origin !== 'cluster' || catalogue.conventions.isHost?.(resource))
    return outcome;
  const crd = installations[catalogue.name]?.crds?.find(
    ({ group, kind }) => group === resource.group && kind === resource.kind,
  );
  return { ...outcome, gap: unknownKindGap(crd ? crdName(crd) : kindKey(resource)) };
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

  const outcomes = inventory.resources.map((resource): Outcome => {
    if (resource.operator !== catalogue.name) return { resource };
    const kind = catalogue.kind(resource);
    const version = kind?.versions.get(resource.version?.version ?? '');
    if (!kind || !version) return forgotten(resource, inventory, drift, catalogue);

    const kept = { resource, kind, version, drift, installed, isPartial: isPartial(resource) };
    if (drift.checked.some((release) => covers(version.served, release)))
      return { resource: recheckResource(kept) };
    return {
      resource: { ...resource, validationErrors: versionErrors(kept) },
      gap: notCheckedThenGap(resource, version.name),
    };
  });
  return {
    ...inventory,
    resources: outcomes.map(({ resource }) => resource),
    gaps: uniqueBy([...inventory.gaps, ...outcomes.flatMap(({ gap }) => gap ?? [])], (gap) =>
      JSON.stringify(gap),
    ),
  };
}
