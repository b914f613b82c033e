import type { SchemaChange } from '../../catalogue/schema-diff';
import type { Rejection, UnverifiedField } from '../../model/inventory';
import { EACH_ITEM, formatPath, type FieldPattern } from '../../model/util/field-path';
import { isObject } from '../../model/util/json';
import type { DatedChange } from '../../catalogue/spec-history';

type Presence = 'set' | 'unset' | 'unknown';

function presenceIn(fields: unknown, [segment, ...rest]: FieldPattern): Presence {
  if (!isObject(fields)) return 'unset';
  if (segment === undefined) return 'set';
  // ASO's lists are atomic: managedFields names the list and nothing inside it.
  return segment === EACH_ITEM ? 'unknown' : presenceIn(fields[`f:${segment}`], rest);
}

function presenceOf(pattern: FieldPattern, managedFields: unknown[]): Presence {
  const answers = managedFields.map((fields) => presenceIn(fields, pattern));
  if (answers.includes('set')) return 'set';
  return answers.length === 0 || answers.includes('unknown') ? 'unknown' : 'unset';
}

type Outcome = Pick<Rejection, 'problem' | 'demand'> | 'harmless' | 'unverified';

/** managedFields holds names without values, which settles some changes and not others. */
function outcomeOf({ change, pattern }: SchemaChange, managedFields: unknown[]): Outcome {
  const presence = presenceOf(pattern, managedFields);
  if (change === 'required') {
    if (presence === 'set' || presenceOf(pattern.slice(0, -1), managedFields) === 'unset') return 'harmless';
    return presence === 'unset' ? { problem: 'required', demand: 'is required' } : 'unverified';
  }
  if (presence === 'unset') return 'harmless';
  if (presence === 'unknown' || change === 'limited') return 'unverified';
  return change === 'removed'
    ? { problem: 'unknown-field', demand: 'is not a known field' }
    : { problem: 'type', demand: 'must be of another type' };
}

/** Judges changed fields that the stored object cannot answer for, by the field names that managedFields keeps. */
export function judgeByManagedFields(
  changes: DatedChange[],
  version: string,
  managedFields: unknown[],
): { rejections: Rejection[]; unverifiedFields: UnverifiedField[] } {
  const rejections: Rejection[] = [];
  const unverifiedFields: UnverifiedField[] = [];
  for (const change of changes) {
    const { pattern: path, release } = change;
    const outcome = outcomeOf(change, managedFields);
    if (outcome === 'unverified') unverifiedFields.push({ path: formatPath(path), release });
    else if (outcome !== 'harmless') {
      rejections.push({
        ...outcome,
        path,
        version,
        evidence: 'managed-fields',
        from: release,
        until: null,
        acceptedBefore: true,
      });
    }
  }
  return { rejections, unverifiedFields };
}
