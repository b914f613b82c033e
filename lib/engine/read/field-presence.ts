import type { SchemaChange } from '../../catalogue/schema-diff';
import type { ValidationError } from '../../model/resource';
import { EACH_ITEM, type FieldPattern } from '../../model/util/field-path';
import { isObject } from '../../model/util/json';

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

type Outcome = Pick<ValidationError, 'problem' | 'constraint'> | 'harmless' | 'unverified';

/** managedFields holds names without values, which settles some changes and not others. */
export function outcomeOf({ change, pattern }: SchemaChange, managedFields: unknown[]): Outcome {
  const presence = presenceOf(pattern, managedFields);
  if (change === 'required') {
    if (presence === 'set' || presenceOf(pattern.slice(0, -1), managedFields) === 'unset') return 'harmless';
    return presence === 'unset' ? { problem: 'required', constraint: 'is required' } : 'unverified';
  }
  if (presence === 'unset') return 'harmless';
  if (presence === 'unknown' || change === 'limited') return 'unverified';
  return change === 'removed'
    ? { problem: 'unknown-field', constraint: 'is not a known field' }
    : { problem: 'type', constraint: 'must be of another type' };
}
