import type { ApiVersion, Kind } from '../../catalogue/kind';
import type { Evidence, Rejection, VersionClaim } from '../../model/inventory';
import type { FieldPath } from '../../model/util/field-path';
import { couldBeNewVersion, rewrittenVersion } from '../../catalogue/versions';

/** Fails the next apply. */
const API_VERSION: FieldPath = ['apiVersion'];
/** Stops the operator from reconciling. */
const ORIGINAL_VERSION: FieldPath = ['spec', 'originalVersion'];

const BEFORE_ANY_RELEASE = 'v0.0.0';

function neverServed({ version, evidence }: VersionClaim, until: string | null): Rejection {
  const demand = `names ${version || 'no version'}, which is not served for this kind`;
  return {
    problem: 'version',
    path: API_VERSION,
    demand,
    version,
    evidence,
    from: BEFORE_ANY_RELEASE,
    until,
    acceptedBefore: false,
  };
}

export function misspeltKindRejection(claim: VersionClaim): Rejection {
  return {
    ...neverServed(claim, null),
    problem: 'kind',
    path: ['kind'],
    demand: 'is not a kind of this group',
  };
}

function removal(kind: Kind, { name, served }: ApiVersion, path: FieldPath, evidence: Evidence): Rejection[] {
  if (served.until === null) return [];
  const shared = { version: name, evidence, from: served.until, until: null, acceptedBefore: true };
  return served.until === kind.served.until
    ? [
        {
          ...shared,
          problem: 'kind',
          path: ['kind'],
          demand: `names ${kind.kind}, which was removed in ${served.until}`,
        },
      ]
    : [
        {
          ...shared,
          problem: 'version',
          path,
          demand: `names ${name}, which was removed in ${served.until}`,
        },
      ];
}

/** Which releases do not serve a manifest's version. A name that may be newer than the catalogue is left to the gaps. */
export function manifestVersionRejections(kind: Kind, claim: VersionClaim): Rejection[] {
  const version = kind.versions.get(claim.version);
  if (!version) return couldBeNewVersion(claim.version, kind) ? [] : [neverServed(claim, null)];
  return [neverServed(claim, version.served.from), ...removal(kind, version, API_VERSION, claim.evidence)];
}

/** The same for a live object, which outlives its version where ASO rewrites the name. */
export function liveVersionRejections(kind: Kind, version: ApiVersion, evidence: Evidence): Rejection[] {
  const rewritten = rewrittenVersion(kind, version.name);
  if (!rewritten) return removal(kind, version, ORIGINAL_VERSION, evidence);
  return [
    ...removal(kind, version, API_VERSION, evidence),
    ...removal(kind, rewritten, ORIGINAL_VERSION, evidence),
  ];
}
