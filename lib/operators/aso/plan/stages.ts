import type { Kind } from '../../../catalogue/kind';
import type { CheckedSource } from '../../../engine/check';
import { isHelm } from '../../../engine/read/field-managers';
import { findReplacement, restsOnMask, type Replacement } from '../../../engine/replacement';
import { fieldErrors, violationKey } from '../../../engine/validate/field-errors';
import { liveVersionErrors, manifestVersionErrors } from '../../../engine/validate/version-errors';
import type { UpgradeStep } from '../../../model/plan';
import { compareReleases, isAfter, laterOf } from '../../../model/release';
import type { ValidationError, Resource } from '../../../model/resource';
import { upgradeBringing } from './step';

export interface Move {
  removal: ValidationError;
  replacement: Replacement;
  /** The upgrade step that holds it. Null where the version is gone already. */
  upgrade: UpgradeStep | null;
  /** The first release on the way that accepts the replacement. */
  earliest: string;
}

/** A resource for as long as it stays at one API version, with the validation errors of that time. */
export interface Stage {
  resource: Resource;
  /** The move that ends it. */
  move: Move | null;
}

function nextMove(
  resource: Resource,
  kind: Kind,
  upgrades: UpgradeStep[],
  { installed, target }: CheckedSource,
): Move | null {
  const [removal] = resource.validationErrors
    .filter(
      ({ problem, acceptedBefore, from }) =>
        problem === 'version' && acceptedBefore && !isAfter(from, target),
    )
    .sort((left, right) => compareReleases(left.from, right.from));
  if (!removal) return null;
  const upgrade = upgradeBringing(removal.from, upgrades) ?? null;
  const replacement = findReplacement({
    kind,
    from: removal.version,
    spec: resource.document.spec,
    removedIn: removal.from,
    installed,
    target,
  });
  if (!replacement) return null;
  const from = replacement.window.from ?? replacement.version.served.from;
  return {
    removal,
    replacement,
    upgrade,
    earliest: laterOf(installed ?? from, from),
  };
}

/** The resource as it will be after a move. The new version has later breaks of its own. */
function moved(
  resource: Resource,
  kind: Kind,
  { replacement: { version }, earliest }: Move,
  dealtWith: ValidationError[],
): Resource {
  const claim = { version: version.name, evidence: resource.version?.evidence ?? 'manifest' };
  const known = new Set(dealtWith.map(violationKey));
  const fields = fieldErrors(resource.document, kind, version, claim.evidence).filter(
    (error) =>
      error.acceptedBefore &&
      isAfter(error.from, earliest) &&
      !known.has(violationKey(error)) &&
      !restsOnMask(error, resource.document.spec),
  );
  const removals =
    claim.evidence === 'manifest'
      ? manifestVersionErrors(kind, claim).filter(({ acceptedBefore }) => acceptedBefore)
      : liveVersionErrors(kind, version, claim.evidence);
  return {
    ...resource,
    version: claim,
    validationErrors: [...removals, ...fields],
    // The records of earlier writes are planned with the first stage.
    otherVersions: [],
    helmVersion: undefined,
    fieldManagers: resource.fieldManagers
      ?.filter(isHelm)
      .map((entry) => ({ ...entry, version: version.name })),
    lifecycle: { ...resource.lifecycle, ownerLinks: [] },
  };
}

/** Follows a resource through each API version that it must leave on the way to the target. */
export function stagesOf(
  resource: Resource,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
  earlier: ValidationError[] = [],
): Stage[] {
  const kind = checked.catalogue.kind(resource);
  const move = kind ? nextMove(resource, kind, upgrades, checked) : null;
  if (!kind || !move) return [{ resource, move: null }];
  const validationErrors = resource.validationErrors.filter(
    ({ problem, from }) => problem !== 'version' && isAfter(move.removal.from, from),
  );
  const dealtWith = [...earlier, ...validationErrors];
  return [
    { resource: { ...resource, validationErrors }, move },
    ...stagesOf(moved(resource, kind, move, dealtWith), upgrades, checked, dealtWith),
  ];
}

/** The version that a resource is written at when an upgrade is about to run. */
export function versionOn(upgrade: UpgradeStep, stages: Stage[]): string | null {
  const isStillAhead = ({ move }: Stage): boolean =>
    !move ||
    (move.upgrade !== null &&
      (isAfter(move.upgrade.to, upgrade.to) ||
        (upgrade.from !== null && isAfter(move.earliest, upgrade.from))));
  return stages.find(isStillAhead)?.resource.version?.version ?? null;
}
