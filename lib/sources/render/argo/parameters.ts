import { remember } from '../../../model/util/collections';
import type { FieldPath } from '../../../model/util/field-path';
import { asList, asObject, isObject, type JsonObject } from '../../../model/util/json';
import { textsOf } from '../kustomize/stage';
import { at, type Located } from '../located';
import { holdsUnknown } from './unknown';

/** What a generator gives for one Application. */
export interface Parameters extends Located<JsonObject> {
  /** Whether it has more keys than are known here. */
  isOpen?: boolean;
}

function leavesOf(value: unknown, path: FieldPath): FieldPath[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (!isObject(value)) return [path];
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
}

/** Each plain value, by its keys joined with dots. */
export const flatten = remember(
  (parameters: Parameters) =>
    new Map(leavesOf(parameters.value, []).map((path) => [path.join('.'), at(parameters, ...path)])),
);

/** A generator's `selector`. What cannot be told is kept. */
export function isSelected(parameters: Parameters, selector: unknown): boolean {
  const { matchLabels, matchExpressions } = asObject(selector);
  const requirements = [
    ...Object.entries(asObject(matchLabels)).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [String(value)],
    })),
    ...asList(matchExpressions).map(asObject),
  ];
  return requirements.every(({ key, operator, values }) => {
    const found = flatten(parameters).get(String(key));
    if (found ? holdsUnknown(found.value) : parameters.isOpen) return true;
    const isListed = found !== undefined && textsOf(values).includes(String(found.value));
    if (operator === 'In' || operator === 'NotIn') return isListed === (operator === 'In');
    return (found !== undefined) === (operator === 'Exists');
  });
}
