import { MASK } from '../../model/masking/mask-text';
import { groupBy } from '../../model/util/collections';
import { formatPath, valuesAt, type FieldPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import type { RepeatedKey } from '../../model/yaml/compose';
import type { Found } from './found';

/** Notes on each object the keys that are repeated in it, and returns those that are in none. */
export function assignRepeatedKeys(repeatedKeys: RepeatedKey[], objects: Found[]): RepeatedKey[] {
  const byMapping = groupBy<RepeatedKey, unknown>(repeatedKeys, ({ mapping }) => mapping);
  const assigned = new Set<unknown>();
  function visit(value: unknown, path: FieldPath, found: Found): void {
    if (typeof value !== 'object' || value === null) return;
    for (const name of new Set(byMapping.get(value)?.map((key) => key.name))) {
      (found.repeatedKeys ??= []).push([...path, name]);
      assigned.add(value);
    }
    for (const [key, child] of Object.entries(value))
      visit(child, [...path, Array.isArray(value) ? Number(key) : key], found);
  }
  for (const found of objects) visit(found.value, [], found);
  return repeatedKeys.filter(({ mapping }) => !assigned.has(mapping));
}

/** The line of each repeated key, by its path. A key that the masked document lacks may be part of a secret. */
export function repeatedKeyLines(
  { repeatedKeys = [], lineOf }: Found,
  masked: JsonObject,
): Map<string, number> {
  const maskPath = (path: FieldPath): FieldPath =>
    path.map((segment, index) =>
      typeof segment === 'number' || valuesAt(masked, path.slice(0, index + 1)).length > 0 ? segment : MASK,
    );
  return new Map(repeatedKeys.map((path) => [formatPath(maskPath(path)), lineOf(path)]));
}
