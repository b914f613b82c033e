import type { SchemaChange } from '../../catalogue/schema-diff';
import { changesOf } from '../../catalogue/spec-history';
import { isStored } from '../../model/predicates';
import { isAfter } from '../../model/release';
import type { Resource, UnverifiedField, ValidationError } from '../../model/resource';
import { groupBy, uniqueBy } from '../../model/util/collections';
import { formatPath, toPattern } from '../../model/util/field-path';
import { fieldErrors, violationKey } from '../validate/field-errors';
import { findUncheckedKeywords } from '../validate/unchecked-keywords';
import { liveVersionErrors, manifestVersionErrors } from '../validate/version-errors';
import { changesAtHiddenValues, isBlindTo, isMaskedAt, type Kept } from './blind-spots';

const CHANGE_BEHIND: Partial<Record<ValidationError['problem'], SchemaChange['change']>> = {
  'unknown-field': 'removed',
  type: 'retyped',
  required: 'required',
  limit: 'limited',
};

/** These need no value, so a snapshot answers as well as the cluster. */
export function versionErrors({ resource, kind, version }: Kept): ValidationError[] {
  const evidence = resource.version?.evidence ?? 'manifest';
  return isStored(resource)
    ? liveVersionErrors(kind, version, evidence)
    : manifestVersionErrors(kind, { version: version.name, evidence });
}

/** Whether the masked document can confirm or refute it. */
function canBeRetraced(kept: Kept, { problem, path, evidence }: ValidationError): boolean {
  const change = CHANGE_BEHIND[problem];
  if (change === undefined) return true;
  return evidence !== 'last-applied' && evidence !== 'managed-fields' && !isBlindTo(kept, change, path);
}

/** The mask itself may have broken a limit, which must not make a later change look like an old fault. */
function withTrueBlame(error: ValidationError, resource: Resource): ValidationError {
  if (error.acceptedBefore || !isMaskedAt(resource, error.path)) return error;
  const path = formatPath(error.path);
  const wasRefused = resource.validationErrors.some(
    (earlier) =>
      earlier.until === null &&
      isAfter(error.from, earlier.from) &&
      path.startsWith(formatPath(earlier.path)),
  );
  return { ...error, acceptedBefore: !wasRefused };
}

function freshErrors(kept: Kept): ValidationError[] {
  const { resource, kind, version } = kept;
  const evidence = isStored(resource) ? 'stored-object' : 'manifest';
  const fields = fieldErrors(resource.document, kind, version, evidence)
    .map((error) => withTrueBlame(error, resource))
    .filter(({ acceptedBefore }) => acceptedBefore || !isStored(resource));
  return [...versionErrors(kept), ...fields];
}

function unverifiedSinceDrift(kept: Kept, doubtful: ValidationError[]): UnverifiedField[] {
  const { kind, version, drift } = kept;
  return [
    ...[...changesOf(kind, version), ...changesAtHiddenValues(kept)].filter(({ change, pattern }) =>
      isBlindTo(kept, change, pattern),
    ),
    ...doubtful.map(({ path, from }) => ({ pattern: toPattern(path), release: from })),
  ]
    .filter(({ release }) => !isAfter(drift.since, release) && !drift.checked.includes(release))
    .map(({ pattern, release }) => ({ path: formatPath(pattern), release }));
}

/** What was recorded up to the drift, what the document shows from there on, and what it cannot show. */
export function recheckResource(kept: Kept): Resource {
  const { resource, drift } = kept;
  const isEarly = (release: string | null): boolean => release !== null && isAfter(drift.since, release);
  const keyOf = (error: ValidationError): string => `${error.version} ${violationKey(error)}`;
  const found = groupBy(freshErrors(kept), (error) => canBeRetraced(kept, error));
  const [fresh, doubtful] = [found.get(true) ?? [], found.get(false) ?? []];

  const recorded = resource.validationErrors.flatMap((error) => {
    if (isEarly(error.until)) return [error];
    if (!isEarly(error.from)) return canBeRetraced(kept, error) ? [] : [error];
    const continued = fresh.find(
      (other) => keyOf(other) === keyOf(error) && isEarly(other.from) && !isEarly(other.until),
    );
    return [continued ? { ...error, until: continued.until } : error];
  });
  return {
    ...resource,
    ...findUncheckedKeywords(resource.document, kept.kind, kept.version),
    validationErrors: [...recorded, ...fresh.filter(({ from }) => !isEarly(from))],
    unverifiedFields: uniqueBy(
      [...resource.unverifiedFields, ...unverifiedSinceDrift(kept, doubtful)],
      ({ path, release }) => `${release} ${path}`,
    ),
  };
}
