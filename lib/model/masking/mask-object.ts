import { remember } from '../util/collections';
import { EACH_ITEM, valuesAt, type FieldPath } from '../util/field-path';
import { asObject, isObject, setField, type JsonObject } from '../util/json';
import { isVariable } from '../util/variables';
import { isSecretName } from './credentials';
import { MASK, maskText } from './mask-text';
import { fieldsOf, METADATA, rootOf, type KindSchemas, type Place } from './places';
import { hide } from './shapes';

const PLAIN_NAME = /^[a-z]+([A-Z][a-z]+)+$/;
const NAME_AND_VALUE = /^([\w.-]+)([: ])([^]+)/;

// Remembered, so that an object with many such keys is still looked through once.
const holdsHiddenText = remember((place: Place) =>
  remember((holder: JsonObject) =>
    Object.entries(holder).some(([key, value]) => {
      const { mask } = place.fields().get(key) ?? place.other(key);
      return isSecretName(key.split(' ')[0] ?? '') || (typeof value === 'string' && mask(value) === MASK);
    }),
  ),
);

/**
 * A key is a name, and a schema's is never masked. But a slip in YAML turns a value into a key that has no value
 * of its own: `{password:abc}`, `{password abc}`, or the tail of `{password: a,bc}`.
 */
function maskKey(key: string, holder: JsonObject, place: Place): string {
  if (place.fields().has(key)) return key;
  const masked = maskText(key);
  if (masked !== key || holder[key] !== null || key.includes(MASK)) return masked;
  if (place.isFreeForm || isVariable(key)) return hide(key);
  if (PLAIN_NAME.test(key)) return key;
  if (holdsHiddenText(place)(holder)) return MASK;
  const [, name, separator, value = ''] = NAME_AND_VALUE.exec(key) ?? [];
  return name ? `${name}${separator}${(place.fields().get(name) ?? place.other(name)).mask(value)}` : key;
}

/** A path into an object, with the keys that its masked copy has. */
export function maskPath(path: FieldPath, object: JsonObject, kind: KindSchemas): FieldPath {
  let place = rootOf(kind);
  return path.map((segment, index) => {
    const outer = place;
    const isItem = typeof segment === 'number' || segment === EACH_ITEM;
    place = isItem ? outer.item() : (outer.fields().get(segment) ?? outer.other(segment));
    return isItem ? segment : maskKey(segment, asObject(valuesAt(object, path.slice(0, index))[0]), outer);
  });
}

function maskValue(value: unknown, place: Place): unknown {
  if (typeof value === 'string') return place.mask(value);
  if (typeof value === 'number') return place.isNumeric || place.mask(`${value}`) === `${value}` ? value : 0;
  if (Array.isArray(value)) return value.map((item) => maskValue(item, place.item()));
  return isObject(value) ? maskFields(value, place) : value;
}

function maskFields(object: JsonObject, place: Place): JsonObject {
  const fields = fieldsOf(object, place);
  const masked: JsonObject = {};
  for (const key of Object.keys(object)) {
    const field = fields.get(key);
    setField(
      masked,
      field ? key : maskKey(key, object, place),
      maskValue(object[key], field ?? place.other(key)),
    );
  }
  return masked;
}

/** A copy of an ASO object with only the values that are known to be safe. Every field keeps its presence and its type. */
export function maskObject(object: JsonObject, kind: KindSchemas | undefined): JsonObject {
  return maskFields(object, rootOf(kind));
}

export function maskMetadata(metadata: JsonObject): JsonObject {
  return maskFields(metadata, METADATA);
}
