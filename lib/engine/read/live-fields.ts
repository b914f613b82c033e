import type { ApiVersion, Kind } from '../../catalogue/kind';
import { schemaAt } from '../../model/schema';
import type { Rejection, Resource } from '../../model/inventory';
import { toPattern, valuesAt, type FieldPath } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';
import { judgeByManagedFields } from './field-presence';
import { fieldRejections, violationKey } from '../validate/field-errors';
import { projectSpec } from './projection';
import { changesOf, specHistoryOf } from '../../catalogue/spec-history';
import type { WriteRecords } from './write-records';

export interface LiveObject {
  object: JsonObject;
  kind: Kind;
  written: ApiVersion;
  /** Undefined for a storage version that the catalogue does not know. */
  stored: ApiVersion | undefined;
  records: WriteRecords;
  /** Whether a conversion may have dropped fields without a trace. */
  mayHaveLost: boolean;
}

export interface JudgedFields extends Pick<Resource, 'rejections' | 'unverifiedFields'> {
  spec: JsonObject;
}

/** The cluster did accept the object, so what no release ever accepted is a trace of conversion, not a fault. */
function causedByARelease({ acceptedBefore }: Rejection): boolean {
  return acceptedBefore;
}

function rejectionsInLastApplied({ kind, records: { lastApplied } }: LiveObject): Rejection[] {
  const version = lastApplied && kind.versions.get(lastApplied.version);
  return version
    ? fieldRejections(lastApplied.object, kind, version, 'last-applied').filter(causedByARelease)
    : [];
}

/** Looks for each field in the stored spec and its property bags, then in last-applied, then in managedFields. */
export function judgeLiveFields(live: LiveObject): JudgedFields {
  const { object, kind, written, stored, records } = live;
  const schemas = specHistoryOf(kind, written).map(([, schema]) => schema);
  const projection = projectSpec(asObject(object.spec), schemas);
  const { spec, hasUndecodable } = projection;
  const hasLeftovers = projection.hasLeftovers || live.mayHaveLost;
  const projected = { metadata: object.metadata, spec };

  const storageHolds = (path: FieldPath): boolean =>
    stored?.specHistory().some(([, schema]) => schemaAt(schema, toPattern(path).slice(1))) ?? false;
  const isAbsent = (path: FieldPath): boolean => valuesAt(projected, path).length === 0;
  const mayHide = (path: FieldPath): boolean =>
    isAbsent(path) && (hasUndecodable || (hasLeftovers && !storageHolds(path)));

  const rejections = fieldRejections(projected, kind, written, 'stored-object').filter(
    (rejection) =>
      causedByARelease(rejection) && !(rejection.problem === 'required' && mayHide(rejection.path)),
  );

  const seen = new Set(rejections.map(violationKey));
  const appliedAsWritten = records.lastApplied?.version === written.name;
  for (const rejection of rejectionsInLastApplied(live)) {
    const { path } = rejection;
    const isOnlyWitness = appliedAsWritten && (mayHide(path) || (isAbsent(path) && !storageHolds(path)));
    if (!seen.has(violationKey(rejection))) rejections.push({ ...rejection, mayBeStale: !isOnlyWitness });
  }
  if (appliedAsWritten || !(hasLeftovers || hasUndecodable))
    return { spec, rejections, unverifiedFields: [] };

  const open = changesOf(kind, written).filter(({ pattern }) => mayHide(pattern));
  const managedFields = records.managedFields.filter(({ version }) => version === written.name);
  const settled = judgeByManagedFields(
    open,
    written.name,
    managedFields.map(({ fields }) => fields),
  );
  return {
    spec,
    rejections: [...rejections, ...settled.rejections],
    unverifiedFields: settled.unverifiedFields,
  };
}
