import type { SecretFields } from '../catalogue/kind';
import { EACH_ITEM, formatPath, type FieldPattern } from '../shared/field-path';
import { isObject, type JsonObject } from '../shared/json';
import { keyMaskFor } from './mask-keys';
import { MASK, maskText } from './mask-text';
import { secrecyOfKey, type Secrecy } from './secret-keys';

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

// Shorter values are too likely to be ordinary words.
const MIN_ECHO_LENGTH = 6;
const WORD_BREAK = /[\s:@?&=;"'/]+/;

interface Walk {
  secretFields: SecretFields;
  maskedValues: Set<string>;
}

function isReference(object: JsonObject, pattern: FieldPattern, { secretFields }: Walk): boolean {
  const namesConfigOrExport = pattern.at(-1)?.endsWith('FromConfig') || pattern[1] === 'operatorSpec';
  const shape = namesConfigOrExport ? 'key' : secretFields.get(formatPath(pattern));
  return (
    shape !== undefined &&
    Object.keys(object).sort().join() === REFERENCE_FIELDS[shape] &&
    Object.values(object).every((value) => typeof value === 'string')
  );
}

function secrecyAt(key: string, parent: FieldPattern, inherited: Secrecy, walk: Walk): Secrecy {
  if (inherited === 'subtree')
    return key === 'name' && NAMED_LISTS.has(parent.at(-2) ?? '') ? null : 'subtree';
  if (walk.secretFields.has(formatPath([...parent, key]))) return 'subtree';
  if (parent.at(-1) === 'annotations' && OBJECT_COPY.test(key)) return 'subtree';
  if (key === 'value') return PUBLIC_VALUE_LISTS.has(parent.at(-2) ?? '') ? null : 'subtree';
  return secrecyOfKey(key);
}

/** Remembers the words that the mask took out, such as the password in a URL. */
function maskWithin(text: string, { maskedValues }: Walk): string {
  const masked = maskText(text);
  if (masked === text) return text;
  const kept = new Set(masked.split(WORD_BREAK));
  for (const word of text.split(WORD_BREAK)) if (!kept.has(word)) maskedValues.add(word);
  return masked;
}

function maskString(text: string, pattern: FieldPattern, secrecy: Secrecy, walk: Walk): string {
  if (secrecy) {
    walk.maskedValues.add(text);
    return text === '' ? text : MASK;
  }
  if (pattern[0] !== 'status') return maskWithin(text, walk);
  // Azure's errors can quote the value that they refuse.
  const echoes = [...walk.maskedValues].filter((value) => value.length >= MIN_ECHO_LENGTH);
  return maskText(
    pattern.at(-1) === 'message' ? echoes.reduce((rest, echo) => rest.replaceAll(echo, MASK), text) : text,
  );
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
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [
      maskKey(key),
      maskValue(value, [...pattern, key], secrecyAt(key, pattern, secrecy, walk), walk),
    ]),
  );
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
  const walk = { secretFields, maskedValues: new Set<string>() };
  maskValue(earlierSpec, ['spec'], null, walk);
  // Status goes last, when every value that its messages could echo is known.
  return maskFields(status === undefined ? rest : { ...rest, status }, [], null, walk);
}
