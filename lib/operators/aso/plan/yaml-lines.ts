import { dump } from 'js-yaml';
import { EACH_ITEM, type FieldPath } from '../../../model/util/field-path';
import { asObject } from '../../../model/util/json';

/** An item of a list stands alone, whatever its index. */
function withField(holder: unknown, [key, ...rest]: FieldPath, value: unknown): unknown {
  if (key === undefined) return value;
  if (typeof key !== 'string' || key === EACH_ITEM)
    return [withField(Array.isArray(holder) ? holder[0] : undefined, rest, value)];
  return { ...asObject(holder), [key]: withField(asObject(holder)[key], rest, value) };
}

/** These fields alone, each in its place. */
export function yamlOf(fields: [FieldPath, unknown][]): string[] {
  if (fields.length === 0) return [];
  const part = fields.reduce<unknown>((holder, [path, value]) => withField(holder, path, value), {});
  return dump(part, { skipInvalid: true, noRefs: true, lineWidth: -1 }).trimEnd().split('\n');
}
