import type { Kind } from '../../../catalogue/kind';
import { compareReleases, isAfter, laterOf } from '../../../model/release';
import type { Rejection, Resource } from '../../../model/inventory';
import { isHelm } from '../../../engine/read/field-managers';
import { fieldRejections, violationKey } from '../../../engine/validate/field-errors';
import { findReplacement, restsOnMask, type Replacement } from '../../../engine/replacement';
import { liveVersionRejections, manifestVersionRejections } from '../../../engine/validate/version-errors';
import type { Assessment } from '../../../engine/check';
import { legOf } from './step';
import type { Leg } from '../../../model/plan';

export interface Move {
  removal: Rejection;
  replacement: Replacement;
  /** Null where the version is gone already. */
  leg: Leg | null;
  /** The first release that serves the replacement and that the plan passes. */
  earliest: string;
}

/** A resource for as long as it stays at one API version, with the rejections of that time. */
export interface Stage {
  resource: Resource;
  /** The move that ends it. */
  move: Move | null;
}

function nextMove(
  resource: Resource,
  kind: Kind,
  legs: Leg[],
  { installed, target }: Assessment,
): Move | null {
  const [removal] = resource.rejections
    .filter(
      ({ problem, acceptedBefore, from }) =>
        problem === 'version' && acceptedBefore && !isAfter(from, target),
    )
    .sort((left, right) => compareReleases(left.from, right.from));
  if (!removal) return null;
  const leg = legOf(removal.from, legs) ?? null;
  // With no release to start from, all that is known is what the target serves.
  const standing = installed ?? target;
  const replacement = findReplacement({
    kind,
    from: removal.version,
    spec: resource.document.spec,
    removedIn: removal.from,
    installed: standing,
    target,
    lastStop: leg?.from ?? undefined,
  });
  if (!replacement) return null;
  const { from } = replacement.version.served;
  return {
    removal,
    replacement,
    leg,
    earliest: laterOf(installed ?? from, from),
  };
}

/** The resource as it will be after a move. The new version has later breaks of its own. */
function moved(
  resource: Resource,
  kind: Kind,
  { replacement: { version }, earliest }: Move,
  dealtWith: Rejection[],
): Resource {
  const claim = { version: version.name, evidence: resource.version?.evidence ?? 'manifest' };
  const known = new Set(dealtWith.map(violationKey));
  const fields = fieldRejections(resource.document, kind, version, claim.evidence).filter(
    (rejection) =>
      rejection.acceptedBefore &&
      isAfter(rejection.from, earliest) &&
      !known.has(violationKey(rejection)) &&
      !restsOnMask(rejection, resource.document.spec),
  );
  const removals =
    claim.evidence === 'manifest'
      ? manifestVersionRejections(kind, claim).filter(({ acceptedBefore }) => acceptedBefore)
      : liveVersionRejections(kind, version, claim.evidence);
  return {
    ...resource,
    version: claim,
    rejections: [...removals, ...fields],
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
  legs: Leg[],
  assessment: Assessment,
  earlier: Rejection[] = [],
): Stage[] {
  const kind = assessment.catalogue.kind(resource);
  const move = kind ? nextMove(resource, kind, legs, assessment) : null;
  if (!kind || !move) return [{ resource, move: null }];
  const rejections = resource.rejections.filter(
    ({ problem, from }) => problem !== 'version' && isAfter(move.removal.from, from),
  );
  const dealtWith = [...earlier, ...rejections];
  return [
    { resource: { ...resource, rejections }, move },
    ...stagesOf(moved(resource, kind, move, dealtWith), legs, assessment, dealtWith),
  ];
}

/** The version that a resource is written at when a leg's upgrade is about to run. */
export function versionOn(leg: Leg, stages: Stage[]): string | null {
  const isStillAhead = ({ move }: Stage): boolean =>
    !move ||
    (move.leg !== null &&
      (isAfter(move.leg.to, leg.to) || (leg.from !== null && isAfter(move.earliest, leg.from))));
  return stages.find(isStillAhead)?.resource.version?.version ?? null;
}
