import { isAfter } from '../../model/release';
import type { SchemaChange } from '../../catalogue/schema-diff';
import type { Rejection, Resource, UnverifiedField } from '../../model/inventory';
import { fieldRejections, violationKey } from '../validate/field-errors';
import { changesOf } from '../../catalogue/spec-history';
import { findUncheckedKeywords } from '../validate/unchecked-keywords';
import { liveVersionRejections, manifestVersionRejections } from '../validate/version-errors';
import { groupBy, uniqueBy } from '../../model/util/collections';
import { formatPath, toPattern } from '../../model/util/field-path';
import { isBlindTo, isLive, isMaskedAt, type Kept } from './blind-spots';
import { changesAtHiddenValues } from './hidden-values';

const CHANGE_BEHIND: Partial<Record<Rejection['problem'], SchemaChange['change']>> = {
  'unknown-field': 'removed',
  type: 'retyped',
  required: 'required',
  limit: 'limited',
};

/** These need no value, so a snapshot answers as well as the cluster. */
export function versionRejections({ resource, kind, version }: Kept): Rejection[] {
  const evidence = resource.version?.evidence ?? 'manifest';
  return isLive(resource)
    ? liveVersionRejections(kind, version, evidence)
    : manifestVersionRejections(kind, { version: version.name, evidence });
}

/** Whether the masked document can confirm or refute it. */
function canBeRetraced(kept: Kept, { problem, path, evidence }: Rejection): boolean {
  const change = CHANGE_BEHIND[problem];
  if (change === undefined) return true;
  return evidence !== 'last-applied' && evidence !== 'managed-fields' && !isBlindTo(kept, change, path);
}

/** The mask itself may have broken a limit, which must not make a later change look like an old fault. */
function withTrueBlame(rejection: Rejection, resource: Resource): Rejection {
  if (rejection.acceptedBefore || !isMaskedAt(resource, rejection.path)) return rejection;
  const path = formatPath(rejection.path);
  const wasRefused = resource.rejections.some(
    (earlier) =>
      earlier.until === null &&
      isAfter(rejection.from, earlier.from) &&
      path.startsWith(formatPath(earlier.path)),
  );
  return { ...rejection, acceptedBefore: !wasRefused };
}

function freshRejections(kept: Kept): Rejection[] {
  const { resource, kind, version } = kept;
  const evidence = isLive(resource) ? 'stored-object' : 'manifest';
  const fields = fieldRejections(resource.document, kind, version, evidence)
    .map((rejection) => withTrueBlame(rejection, resource))
    .filter(({ acceptedBefore }) => acceptedBefore || !isLive(resource));
  return [...versionRejections(kept), ...fields];
}

function unverifiedSinceDrift(kept: Kept, doubtful: Rejection[]): UnverifiedField[] {
  const { kind, version, drift } = kept;
  return [
    ...[...changesOf(kind, version), ...changesAtHiddenValues(kept)].filter(({ change, pattern }) =>
      isBlindTo(kept, change, pattern),
    ),
    ...doubtful.map(({ path, from }) => ({ pattern: toPattern(path), release: from })),
  ]
    .filter(({ release }) => !isAfter(drift.since, release) && !drift.judged.includes(release))
    .map(({ pattern, release }) => ({ path: formatPath(pattern), release }));
}

/** What was recorded up to the drift, what the document shows from there on, and what it cannot show. */
export function rejudgeResource(kept: Kept): Resource {
  const { resource, drift } = kept;
  const isEarly = (release: string | null): boolean => release !== null && isAfter(drift.since, release);
  const keyOf = (rejection: Rejection): string => `${rejection.version} ${violationKey(rejection)}`;
  const found = groupBy(freshRejections(kept), (rejection) => canBeRetraced(kept, rejection));
  const [fresh, doubtful] = [found.get(true) ?? [], found.get(false) ?? []];

  const recorded = resource.rejections.flatMap((rejection) => {
    if (isEarly(rejection.until)) return [rejection];
    if (!isEarly(rejection.from)) return canBeRetraced(kept, rejection) ? [] : [rejection];
    const continued = fresh.find(
      (other) => keyOf(other) === keyOf(rejection) && isEarly(other.from) && !isEarly(other.until),
    );
    return [continued ? { ...rejection, until: continued.until } : rejection];
  });
  return {
    ...resource,
    ...findUncheckedKeywords(resource.document, kept.kind, kept.version),
    rejections: [...recorded, ...fresh.filter(({ from }) => !isEarly(from))],
    unverifiedFields: uniqueBy(
      [...resource.unverifiedFields, ...unverifiedSinceDrift(kept, doubtful)],
      ({ path, release }) => `${release} ${path}`,
    ),
  };
}
