import type { ApiVersion, Kind } from '../../catalogue/kind';
import { rewrittenVersion } from '../../catalogue/versions';
import type { Evidence, ValidationError, VersionClaim } from '../../model/resource';
import type { FieldPath } from '../../model/util/field-path';

/** Fails the next apply. */
const API_VERSION: FieldPath = ['apiVersion'];
/** Stops the operator from reconciling. */
const ORIGINAL_VERSION: FieldPath = ['spec', 'originalVersion'];

const BEFORE_ANY_RELEASE = 'v0.0.0';
const VERSION_NAME = /^v\d+((alpha|beta)\d+)?$/;

function neverServed({ version, evidence }: VersionClaim, until: string | null): ValidationError {
  const constraint = `names ${version || 'no version'}, which is not served for this kind`;
  return {
    problem: 'version',
    path: API_VERSION,
    constraint,
    version,
    evidence,
    from: BEFORE_ANY_RELEASE,
    until,
    acceptedBefore: false,
  };
}

export function misspeltKindError(claim: VersionClaim): ValidationError {
  return {
    ...neverServed(claim, null),
    problem: 'kind',
    path: ['kind'],
    constraint: 'is not a kind of this group',
  };
}

function removal(kind: Kind, version: ApiVersion, path: FieldPath, evidence: Evidence): ValidationError[] {
  const { name, served } = version;
  if (served.until === null) return [];
  const { until: from } = served;
  const isKind = from === kind.served.until;
  const where = isKind ? { problem: 'kind' as const, path: ['kind'] } : { problem: 'version' as const, path };
  const constraint = `names ${isKind ? kind.kind : name}, which was removed in ${from}`;
  return [{ version: name, evidence, from, until: null, acceptedBefore: true, ...where, constraint }];
}

/** Which releases do not serve a manifest's version. A name that may be newer than the catalogue is reported as not checked. */
export function manifestVersionErrors(kind: Kind, claim: VersionClaim): ValidationError[] {
  const version = kind.versions.get(claim.version);
  if (version)
    return [neverServed(claim, version.served.from), ...removal(kind, version, API_VERSION, claim.evidence)];
  const mayBeNew =
    kind.conventions?.couldBeNewVersion?.(claim.version, kind) ?? VERSION_NAME.test(claim.version);
  return mayBeNew ? [] : [neverServed(claim, null)];
}

/** The same for a live object, which outlives its version where ASO rewrites the name. */
export function liveVersionErrors(kind: Kind, version: ApiVersion, evidence: Evidence): ValidationError[] {
  const rewritten = rewrittenVersion(kind, version.name);
  const path = kind.conventions?.hasOriginalVersion ? ORIGINAL_VERSION : API_VERSION;
  if (!rewritten) return removal(kind, version, path, evidence);
  return [
    ...removal(kind, version, API_VERSION, evidence),
    ...removal(kind, rewritten, ORIGINAL_VERSION, evidence),
  ];
}
