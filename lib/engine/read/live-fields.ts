import type { ApiVersion, Kind } from '../../catalogue/kind';
import { changesOf, specHistoryOf } from '../../catalogue/spec-history';
import type { Resource, UnverifiedField, ValidationError } from '../../model/resource';
import { schemaAt } from '../../model/schema';
import { formatPath, toPattern, valuesAt, type FieldPath } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';
import { fieldErrors, violationKey } from '../validate/field-errors';
import { outcomeOf } from './field-presence';
import { projectSpec } from './projection';
import type { WriteRecords } from './written-version';

interface LiveObject {
  object: JsonObject;
  kind: Kind;
  written: ApiVersion;
  /** Undefined for a storage version that the catalogue does not know. */
  stored: ApiVersion | undefined;
  records: WriteRecords;
  /** Whether a conversion may have dropped fields without a trace. */
  mayHaveLost: boolean;
}

type ValidatedFields = Pick<Resource, 'validationErrors' | 'unverifiedFields'> & {
  spec: JsonObject;
  isPartial: boolean;
};

/** The cluster did accept the object, so what no release ever accepted is a trace of conversion, not a fault. */
function causedByARelease({ acceptedBefore }: ValidationError): boolean {
  return acceptedBefore;
}

/** Looks for each field in the stored spec and its property bags, then in last-applied, then in managedFields. */
export function validateLiveFields(live: LiveObject): ValidatedFields {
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

  const validationErrors = fieldErrors(projected, kind, written, 'stored-object').filter(
    (error) => causedByARelease(error) && !(error.problem === 'required' && mayHide(error.path)),
  );

  const seen = new Set(validationErrors.map(violationKey));
  const { lastApplied } = records;
  const applied = lastApplied && kind.versions.get(lastApplied.version);
  const appliedAsWritten = lastApplied?.version === written.name;
  const inLastApplied = applied ? fieldErrors(lastApplied.object, kind, applied, 'last-applied') : [];
  for (const error of inLastApplied.filter(causedByARelease)) {
    const { path } = error;
    const isOnlyWitness = appliedAsWritten && (mayHide(path) || (isAbsent(path) && !storageHolds(path)));
    if (!seen.has(violationKey(error))) validationErrors.push({ ...error, mayBeStale: !isOnlyWitness });
  }
  const unverifiedFields: UnverifiedField[] = [];
  const isPartial = hasLeftovers || hasUndecodable;
  if (appliedAsWritten || !isPartial) return { spec, validationErrors, unverifiedFields, isPartial };

  const version = written.name;
  const managedFields = records.managedFields
    .filter((entry) => entry.version === version)
    .map(({ fields }) => fields);
  for (const change of changesOf(kind, written).filter(({ pattern }) => mayHide(pattern))) {
    const { pattern: path, release } = change;
    const outcome = outcomeOf(change, managedFields);
    if (outcome === 'unverified') unverifiedFields.push({ path: formatPath(path), release });
    else if (outcome !== 'harmless') {
      const since = { from: release, until: null, acceptedBefore: true };
      validationErrors.push({ ...outcome, path, version, evidence: 'managed-fields', ...since });
    }
  }
  return { spec, validationErrors, unverifiedFields, isPartial };
}
