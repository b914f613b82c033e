import {
  ANYTHING,
  childSchema,
  LIMIT_NAMES,
  mustBeSet,
  namedChildren,
  withFurtherFacts,
  type Schema,
} from '../model/schema';
import type { FieldPattern } from '../model/util/field-path';

export interface SchemaChange {
  change: 'removed' | 'retyped' | 'required' | 'limited';
  pattern: FieldPattern;
}

function changesShape(before: Schema, after: Schema): boolean {
  if (after.intOrString) return !before.intOrString && before.type !== 'string' && before.type !== 'integer';
  return before.type !== after.type || (before.values !== undefined && after.values === undefined);
}

function changesLimits(before: Schema, after: Schema): boolean {
  if (before.nullable && !after.nullable) return true;
  if (Object.entries(after.unchecked ?? {}).some(([name, digest]) => before.unchecked?.[name] !== digest))
    return true;
  return LIMIT_NAMES.some((name) => {
    if (after[name] === undefined) return false;
    if (name !== 'enum') return String(after[name]) !== String(before[name]);
    return !before.enum?.every((value) => after.enum?.includes(value));
  });
}

/** The changes that could reject a value that `before` accepts. */
export function diffSchemas(before: Schema, after: Schema, pattern: FieldPattern): SchemaChange[] {
  const [was, is] = [withFurtherFacts(before, after), withFurtherFacts(after, before)];
  return [
    ...compare(was, is, pattern),
    ...compare(was.root ?? ANYTHING, is.root ?? ANYTHING, []).map((change) =>
      change.pattern.length > 0 ? change : { ...change, pattern },
    ),
  ];
}

function compare(before: Schema, after: Schema, pattern: FieldPattern): SchemaChange[] {
  if (before === after) return [];
  if ((after.type ?? after.intOrString) && changesShape(before, after))
    return [{ change: 'retyped', pattern }];

  const changes: SchemaChange[] = changesLimits(before, after) ? [{ change: 'limited', pattern }] : [];
  for (const name of after.required ?? []) {
    if (mustBeSet(after, name) && !mustBeSet(before, name))
      changes.push({ change: 'required', pattern: [...pattern, name] });
  }
  if (after.type === undefined && !after.fields) return changes;
  for (const [name, child] of namedChildren(before)) {
    const successor = childSchema(after, name);
    if (successor) changes.push(...compare(child, successor, [...pattern, name]));
    else changes.push({ change: 'removed', pattern: [...pattern, name] });
  }
  return changes;
}
