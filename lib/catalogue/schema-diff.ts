import type { FieldPattern } from '../shared/field-path';
import { childSchema, LIMIT_NAMES, namedChildren, type Schema } from './schema';

export interface SchemaChange {
  change: 'removed' | 'retyped' | 'required' | 'limited';
  pattern: FieldPattern;
}

function changesShape(before: Schema, after: Schema): boolean {
  return before.type !== after.type || (before.values !== undefined && after.values === undefined);
}

function changesLimits(before: Schema, after: Schema): boolean {
  return LIMIT_NAMES.some((name) => {
    if (after[name] === undefined) return false;
    if (name !== 'enum') return after[name] !== before[name];
    return !before.enum?.every((value) => after.enum?.includes(value));
  });
}

/** The changes that could reject a value that `before` accepts. */
export function diffSchemas(before: Schema, after: Schema, pattern: FieldPattern): SchemaChange[] {
  if (before === after || after.type === undefined) return [];
  if (changesShape(before, after)) return [{ change: 'retyped', pattern }];

  const changes: SchemaChange[] = changesLimits(before, after) ? [{ change: 'limited', pattern }] : [];
  for (const name of after.required ?? []) {
    if (!before.required?.includes(name)) changes.push({ change: 'required', pattern: [...pattern, name] });
  }
  for (const [name, child] of namedChildren(before)) {
    const successor = childSchema(after, name);
    if (successor) changes.push(...diffSchemas(child, successor, [...pattern, name]));
    else changes.push({ change: 'removed', pattern: [...pattern, name] });
  }
  return changes;
}
