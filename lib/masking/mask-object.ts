import type { SecretReferenceShape } from '../catalogue/format';
import type { SecretFields } from '../catalogue/kind';
import { EACH_ITEM, formatPath, type FieldPattern } from '../shared/field-path';
import { isObject, setField, type JsonObject } from '../shared/json';
import { maskEchoes } from './mask-echoes';
import { keyMaskFor } from './mask-keys';
import { MASK, maskText } from './mask-text';
import { secrecyOfKey, secrecyOfShownKey, type Secrecy } from './secret-keys';

const REFERENCE_FIELDS = { key: 'key,name', map: 'name' };

// A bare `value` is an app setting, a header or a credential as often as not. These lists are known not to be.
const PUBLIC_VALUE_LISTS = new Set([
  'ipRules',
  'ipv6Rules',
  'capabilities',
  'caaRecords',
  'txtRecords',
  'TXTRecords',
]);

// The names in these lists are what keeps them readable once their values are masked.
const NAMED_LISTS = new Set([
  'appSettings',
  'connectionStrings',
  'environmentVariables',
  'secrets',
  'headers',
]);

// Deployment tools keep a whole copy of the object, often compressed, in an annotation.
const OBJECT_COPY = /applied|original/i;

const WORD_BREAK = /[\s:@?&=;"'/]+/;

interface Walk {
  secretFields: SecretFields;
  maskedValues: Set<string>;
  earlierSpec?: unknown;
}

function secretFieldAt(pattern: FieldPattern, { secretFields }: Walk): SecretReferenceShape | undefined {
  return secretFields.size > 0 ? secretFields.get(formatPath(pattern)) : undefined;
}

function isReference(object: JsonObject, pattern: FieldPattern, walk: Walk): boolean {
  const namesConfigOrExport = pattern.at(-1)?.endsWith('FromConfig') || pattern[1] === 'operatorSpec';
  const shape = namesConfigOrExport ? 'key' : secretFieldAt(pattern, walk);
  return (
    shape !== undefined &&
    Object.keys(object).sort().join() === REFERENCE_FIELDS[shape] &&
    Object.values(object).every((value) => typeof value === 'string')
  );
}

function secrecyAt(pattern: FieldPattern, shownKey: string, inherited: Secrecy, walk: Walk): Secrecy {
  const key = pattern.at(-1) ?? '';
  if (inherited === 'subtree')
    return key === 'name' && NAMED_LISTS.has(pattern.at(-3) ?? '') ? null : 'subtree';
  if (secretFieldAt(pattern, walk)) return 'subtree';
  if (pattern.at(-2) === 'annotations' && OBJECT_COPY.test(key)) return 'subtree';
  if (key === 'value') return PUBLIC_VALUE_LISTS.has(pattern.at(-3) ?? '') ? null : 'subtree';
  return key === shownKey ? secrecyOfShownKey(key) : secrecyOfKey(key);
}

/** Remembers the words that the mask took out, such as the password in a URL. */
function maskWithin(text: string, { maskedValues }: Walk): string {
  const masked = maskText(text);
  if (masked === text) return text;
  const kept = new Set(masked.split(WORD_BREAK));
  for (const word of text.split(WORD_BREAK)) if (!kept.has(word)) maskedValues.add(word);
  return masked;
}

function secretsOf({ secretFields, maskedValues, earlierSpec }: Walk): string[] {
  const earlier = { secretFields, maskedValues: new Set<string>() };
  maskValue(earlierSpec, ['spec'], null, earlier);
  return [...earlier.maskedValues, ...maskedValues];
}

function maskString(text: string, pattern: FieldPattern, secrecy: Secrecy, walk: Walk): string {
  if (secrecy) {
    walk.maskedValues.add(text);
    return text === '' ? text : MASK;
  }
  if (pattern[0] !== 'status') return maskWithin(text, walk);
  return maskText(pattern.at(-1) === 'message' ? maskEchoes(text, secretsOf(walk)) : text);
}

function maskValue(value: unknown, pattern: FieldPattern, secrecy: Secrecy, walk: Walk): unknown {
  if (typeof value === 'string') return maskString(value, pattern, secrecy, walk);
  if (typeof value === 'number') return secrecy ? 0 : value;
  if (Array.isArray(value))
    return value.map((item) => maskValue(item, [...pattern, EACH_ITEM], secrecy, walk));
  if (!isObject(value) || isReference(value, pattern, walk)) return value;
  return maskFields(value, pattern, secrecy, walk);
}

function maskFields(object: JsonObject, pattern: FieldPattern, secrecy: Secrecy, walk: Walk): JsonObject {
  const maskKey = keyMaskFor(object);
  const masked: JsonObject = {};
  for (const key of Object.keys(object)) {
    const shownKey = maskKey(key);
    const inner = [...pattern, key];
    setField(
      masked,
      shownKey,
      maskValue(object[key], inner, secrecyAt(inner, shownKey, secrecy, walk), walk),
    );
  }
  return masked;
}

/**
 * A copy of a Kubernetes object without its secret values. Every field keeps its presence and its type.
 * The secrets of `earlierSpec` are masked too, where the status quotes them.
 */
export function maskObject(
  { status, ...rest }: JsonObject,
  secretFields: SecretFields,
  earlierSpec?: unknown,
): JsonObject {
  const walk = { secretFields, maskedValues: new Set<string>(), earlierSpec };
  // Status goes last, when every value that its messages could echo is known.
  return maskFields(status === undefined ? rest : Object.assign(rest, { status }), [], null, walk);
}
