import { isObject, setField, type JsonObject } from '../util/json';
import { maskKey } from './mask-keys';
import { fieldsOf, METADATA, rootOf, type KindSchemas, type Place } from './places';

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
