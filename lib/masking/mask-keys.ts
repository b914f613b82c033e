import { valuesAt, type FieldPath } from '../shared/field-path';
import { asObject, type JsonObject } from '../shared/json';
import { once } from '../shared/collections';
import { MASK, maskText } from './mask-text';
import { secrecyOfKey } from './secret-keys';

const PLAIN_NAME = /^[a-z]+([A-Z][a-z]+)+$/;

/**
 * A slip in YAML turns a value into a key that has no value of its own: `{password:abc}`, `{password abc}`,
 * or the tail of `{password: a,bc}`.
 */
export function keyMaskFor(holder: JsonObject): (key: string) => string {
  const holdsSecret = once(() => Object.keys(holder).some((key) => secrecyOfKey(key.split(' ')[0] ?? '')));
  return (key) => {
    const masked = maskText(key);
    const isStray = masked === key && holder[key] === null && !PLAIN_NAME.test(key) && holdsSecret();
    return isStray ? MASK : masked;
  };
}

export function maskPath(path: FieldPath, object: JsonObject): FieldPath {
  return path.map((segment, index) =>
    typeof segment === 'string'
      ? keyMaskFor(asObject(valuesAt(object, path.slice(0, index))[0]))(segment)
      : segment,
  );
}
