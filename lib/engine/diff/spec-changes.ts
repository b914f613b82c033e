import { isEqual } from 'es-toolkit/predicate';
import type { ResourceChanges } from '../../model/diff';
import { MASK } from '../../model/masking/mask-text';
import type { Schema } from '../../model/schema';
import { formatPath, type FieldPath } from '../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { fieldIn, isUnset, pairItems, successorOf, type Field } from './pair-fields';

const VALUE_LENGTH = 200;

export interface SpecRules {
  /** Whether a field of OLD had to go, since its own API version refuses it. */
  isRefused: (path: FieldPath) => boolean;
  /** Whether NEW may have a field that its document lacks. */
  mayBeHidden: (path: FieldPath) => boolean;
}

type Walk = SpecRules & ResourceChanges;

/** A number reads 0 once it is masked, which it is only where no number belongs. */
function isMasked({ value, schema }: Field): boolean {
  if (value === 0) return schema?.type !== 'integer' && schema?.type !== 'number' && !schema?.intOrString;
  return typeof value === 'string' && (value.includes(MASK) || isVariable(value));
}

function shown(value: unknown): string | null {
  if (isUnset(value)) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > VALUE_LENGTH ? `${text.slice(0, VALUE_LENGTH)}…` : text;
}

/** Azure ignores case in an ID. An ID may also have become a reference that holds it. */
function comparable(value: unknown): unknown {
  if (typeof value === 'string')
    return /^\/(subscriptions|providers)\//i.test(value) ? value.toLowerCase() : value;
  return isObject(value) && Object.keys(value).join() === 'armId' ? comparable(value.armId) : value;
}

function report(old: Field, current: Field, walk: Walk): void {
  const isLost = isUnset(current.value);
  const change = isLost ? 'field-lost' : isUnset(old.value) ? 'field-added' : 'field-changed';
  walk.changes.push({
    change,
    isRegression: isLost && !walk.isRefused(old.path),
    path: formatPath((isLost ? old : current).path),
    old: shown(old.value),
    new: shown(current.value),
  });
}

function skip(reason: 'masked' | 'not-stored', { path }: Field, walk: Walk): void {
  walk.uncompared.push({ reason, path: formatPath(path) });
}

function compareObjects(old: Field, current: Field, walk: Walk): void {
  const [before, after] = [asObject(old.value), asObject(current.value)];
  const added = new Set(Object.keys(after).filter((key) => isUnset(fieldIn(old, key).value)));
  const successors = new Set<unknown>();
  for (const key of Object.keys(before)) {
    const [field, namesake] = [fieldIn(old, key), fieldIn(current, key)];
    if (isUnset(field.value)) continue;
    const successor = isUnset(namesake.value) ? successorOf(key, current, added) : undefined;
    successors.add(successor?.path[current.path.length]);
    if (key.includes(MASK)) skip('masked', field, walk);
    else compare(field, successor ?? namesake, walk);
  }
  for (const key of added) if (!successors.has(key)) compare(fieldIn(old, key), fieldIn(current, key), walk);
}

function compareLists(old: Field, current: Field, walk: Walk): void {
  const pairs = pairItems(old, current);
  if (pairs.flat().some(({ value }) => isObject(value)))
    return pairs.forEach(([before, after]) => compare(before, after, walk));
  // A list of plain values is one setting.
  const hasMask = pairs.flat().some(isMasked);
  const isSame = hasMask
    ? pairs.every(([before, after]) => isUnset(before.value) === isUnset(after.value))
    : pairs.every(([before, after]) => isEqual(comparable(before.value), comparable(after.value)));
  if (!isSame) report(old, current, walk);
  else if (hasMask) skip('masked', current, walk);
}

/** What the API server fills in for a field that is left out. */
function withDefault(field: Field): Field {
  return isUnset(field.value) ? { ...field, value: field.schema?.default } : field;
}

function compare(written: Field, rewritten: Field, walk: Walk): void {
  const [old, current] = [withDefault(written), withDefault(rewritten)];
  const [hadValue, hasValue] = [!isUnset(old.value), !isUnset(current.value)];
  if (!hadValue && !hasValue) return;
  if (!hasValue && walk.mayBeHidden(old.path)) return skip('not-stored', old, walk);
  if (!hadValue || !hasValue) return report(old, current, walk);
  if (Array.isArray(old.value) && Array.isArray(current.value)) return compareLists(old, current, walk);
  if (isObject(old.value) && isObject(current.value) && typeof comparable(old.value) !== 'string')
    return compareObjects(old, current, walk);

  const [before, after] = [comparable(old.value), comparable(current.value)];
  const isHidden = isMasked({ ...old, value: before }) || isMasked({ ...current, value: after });
  if (isHidden && typeof before !== 'object' && typeof after !== 'object') skip('masked', current, walk);
  else if (!isEqual(before, after)) report(old, current, walk);
}

export interface Spec {
  value: JsonObject;
  schema: Schema | undefined;
}

/** Two masked specs, each in the shape of its own API version. */
export function specChanges(old: Spec, current: Spec, rules: SpecRules): ResourceChanges {
  const changes: ResourceChanges = { changes: [], uncompared: [] };
  compareObjects({ ...old, path: ['spec'] }, { ...current, path: ['spec'] }, { ...rules, ...changes });
  return changes;
}
