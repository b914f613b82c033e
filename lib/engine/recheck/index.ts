import type { Catalogue } from '../../catalogue/catalogue';
import { kindKey } from '../../catalogue/format';
import { covers, isAfter } from '../../model/release';
import { installedIn } from '../../model/installation';
import type { Gap, Inventory, Resource } from '../../model/inventory';
import { isCapzHost } from '../../operators/aso/cluster/capz-hosts';
import { unknownKindGap } from '../coverage';
import { crdName } from '../../catalogue/versions';
import { uniqueBy } from '../../model/util/collections';
import type { Snapshot } from '../../sources/snapshot/format';
import { driftOf, type Drift } from '../../catalogue/drift';
import { maskInventory, maskResource } from '../../sources/snapshot/mask-inventory';
import { rejudgeResource, versionRejections } from './resource';

interface Outcome {
  resource: Resource;
  gap?: Gap;
}

/** Only a target that serves the version can accept the object, so this needs no release of its own. */
function unjudgedThenGap(resource: Resource, version: string): Gap {
  const message =
    'The catalogue did not know this API version when the snapshot was taken, so its fields were not judged. Take a new snapshot.';
  return { reason: 'unknown-version', subject: `${kindKey(resource)} ${version}`, message };
}

/** Left as if this catalogue had read it, so that the report names it as not judged. */
function forgotten(
  resource: Resource,
  { installation }: Inventory,
  drift: Drift,
  catalogue: Catalogue,
): Outcome {
  const rejections = resource.rejections.filter(({ from, until }) => isAfter(drift.since, until ?? from));
  const outcome = { resource: { ...resource, rejections } };
  if (catalogue.kind(resource) || resource.origin !== 'cluster' || isCapzHost(resource)) return outcome;
  const crd = installation?.crds?.find(
    ({ group, kind }) => group === resource.group && kind === resource.kind,
  );
  return { ...outcome, gap: unknownKindGap(crd ? crdName(crd) : kindKey(resource)) };
}

/** Errs towards partial, which costs a gap and never a wrong finding. */
function partialAmong(resources: Resource[]): (resource: Resource) => boolean {
  // A patch with a selector may reach any object of its kind.
  const patchedKinds = new Set(resources.filter(({ patch }) => patch).map(kindKey));
  return (resource) => {
    const { origin, producers, document } = resource;
    // A host is the first producer of what it embeds. Helm only labels the objects that it has completed.
    const isEmbedded = producers[0] !== undefined && producers[0].tool !== 'helm';
    return (
      origin === 'manifest' &&
      (isEmbedded || patchedKinds.has(kindKey(resource)) || document.spec === undefined)
    );
  };
}

function rejudge(inventory: Inventory, drift: Drift, catalogue: Catalogue): Inventory {
  const installed = installedIn(inventory);
  const isPartial = partialAmong(inventory.resources);

  const outcomes = inventory.resources.map((resource): Outcome => {
    // Facts hold no judgement of the catalogue's.
    if (resource.facts) return { resource };
    const kind = catalogue.kind(resource);
    const version = kind?.versions.get(resource.version?.version ?? '');
    if (!kind || !version) return forgotten(resource, inventory, drift, catalogue);

    const kept = { resource, kind, version, drift, installed, isPartial: isPartial(resource) };
    if (drift.judged.some((release) => covers(version.served, release)))
      return { resource: rejudgeResource(kept) };
    return {
      resource: { ...resource, rejections: versionRejections(kept) },
      gap: unjudgedThenGap(resource, version.name),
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

/** A snapshot holds the rejections of its own day's catalogue. Under another, they are brought up to date. */
export function inventoriesOf(snapshot: Snapshot, catalogue: Catalogue): Inventory[] {
  const drift = driftOf(snapshot, catalogue);
  return snapshot.sources.map((source) => {
    const inventory = drift ? rejudge(source, drift, catalogue) : source;
    // An earlier release masked less, and what it kept has now been checked.
    const resources = inventory.resources.map((resource) => maskResource(resource, catalogue));
    return maskInventory({ ...inventory, resources });
  });
}
