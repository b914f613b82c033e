import { isEqual } from 'es-toolkit/predicate';
import { MASK } from '../../model/masking/mask-text';
import { childSchema, type Schema } from '../../model/schema';
import { valuesAt, type FieldPath } from '../../model/util/field-path';
import { asList, asObject, asText, isObject } from '../../model/util/json';

/** One side's place in a spec. */
export interface Field {
  value: unknown;
  path: FieldPath;
  schema: Schema | undefined;
}

/** A conversion between API versions drops what is empty. */
export function isUnset(value: unknown): boolean {
  return typeof value === 'object' ? Object.values(value ?? {}).every(isUnset) : value === undefined;
}

export function fieldIn({ value, path, schema }: Field, key: string): Field {
  return {
    value: valuesAt(value, [key])[0],
    path: [...path, key],
    schema: schema && childSchema(schema, key),
  };
}

/** `vnetSubnetIDReference` became `vnetSubnetReference`, and `sourceServerResourceId` `sourceServerResourceReference`. */
function stemOf(key: string): string {
  return key.replace(/(?<=.)(I[Dd]s?|References?|FromConfig)+$/, '').toLowerCase();
}

function findBelow(holder: Field, key: string): Field | undefined {
  if (!isObject(holder.value) || !holder.schema?.fields) return undefined;
  const own = fieldIn(holder, key);
  if (!isUnset(own.value)) return own;
  return Object.keys(holder.value)
    .map((inner) => findBelow(fieldIn(holder, inner), key))
    .find(Boolean);
}

/** What `holder` has gained in place of a field: the same under another name, or one level further in. */
export function successorOf(key: string, holder: Field, gained: Set<string>): Field | undefined {
  const { fields } = holder.schema ?? {};
  if (!fields) return undefined;
  const candidates = [...gained].filter((name) => Object.hasOwn(fields, name));
  const renamed = candidates.find((name) => stemOf(name) === stemOf(key));
  if (renamed) return fieldIn(holder, renamed);
  if (Object.hasOwn(fields, key)) return undefined;
  return candidates.map((name) => findBelow(fieldIn(holder, name), key)).find(Boolean);
}

function itemsOf({ value, path, schema }: Field): Field[] {
  return asList(value).map((item, index) => ({ value: item, path: [...path, index], schema: schema?.items }));
}

function nameOf({ value }: Field): string | null {
  const name = asText(asObject(value).name);
  return name?.includes(MASK) ? null : name;
}

const CLUES: ((old: Field, current: Field) => boolean)[] = [
  (old, current) => isEqual(old.value, current.value),
  (old, current) => nameOf(old) !== null && nameOf(old) === nameOf(current),
  // Two that differ in their names are two things, but for a reference that points elsewhere.
  (old, current) => nameOf(old) === null || nameOf(current) === null || 'kind' in asObject(old.value),
];

/** Whatever their order. An entry without a partner has one without a value. */
export function pairItems(old: Field, current: Field): [old: Field, current: Field][] {
  const [olds, news] = [itemsOf(old), new Set(itemsOf(current))];
  const partners = new Map<Field, Field>();
  for (const fits of CLUES)
    for (const item of olds.filter((own) => !partners.has(own)))
      for (const candidate of news) {
        if (!fits(item, candidate)) continue;
        partners.set(item, candidate);
        news.delete(candidate);
        break;
      }
  const absent = ({ path }: Field): Field => ({ value: undefined, path, schema: undefined });
  return [
    ...olds.map((item): [Field, Field] => [item, partners.get(item) ?? absent(item)]),
    ...[...news].map((item): [Field, Field] => [absent(item), item]),
  ];
}
