import { ANYTHING, LIMIT_NAMES, mustBeSet, withFurtherFacts, type Schema } from '../../model/schema';
import { compareText } from '../../model/util/collections';
import { EACH_ITEM, type FieldPattern } from '../../model/util/field-path';
import { EACH_VALUE, limitDifferences, requirementDifferences, valueDifferences } from './differences';
import type { FieldDifference } from './types';

export interface PlacedDifference {
  pattern: FieldPattern;
  difference: FieldDifference;
}

/** Enough to recognise a Secret or resource reference by. */
const FIELDS_NAMED = 4;

function shapeOf({ type, values, intOrString }: Schema): string {
  if (intOrString) return 'int-or-string';
  return values ? 'map' : (type ?? 'any');
}

function typeName(schema: Schema): string {
  if (schema.items) return `list of ${typeName(schema.items)}`;
  return schema.values ? `map of ${typeName(schema.values)}` : shapeOf(schema);
}

function typeWithFields(schema: Schema): string {
  const names = Object.keys(schema.fields ?? {});
  const isSmall = names.length > 0 && names.length <= FIELDS_NAMED;
  return isSmall ? `${typeName(schema)} {${names.join(', ')}}` : typeName(schema);
}

function ownDifferences(before: Schema, after: Schema): FieldDifference[] {
  if (!before.enum || !after.enum) return limitDifferences(LIMIT_NAMES, before, after);
  const others = LIMIT_NAMES.filter((name) => name !== 'enum');
  return [...valueDifferences(before.enum, after.enum), ...limitDifferences(others, before, after)];
}

/** The schema's other keywords, as limits. What an unchecked one says is known only by its digest. */
function keywordDifferences(before: Schema, after: Schema): FieldDifference[] {
  const [was = {}, is = {}] = [before, after].map(
    ({ nullable, default: fallback, embeddedResource, unchecked }) => ({
      nullable,
      default: JSON.stringify(fallback),
      embeddedResource,
      ...unchecked,
    }),
  );
  return limitDifferences<string>(Object.keys({ ...was, ...is }), was, is);
}

function placed(pattern: FieldPattern, differences: FieldDifference[]): PlacedDifference[] {
  return differences.map((difference) => ({ pattern, difference }));
}

function diffNamedFields(before: Schema, after: Schema, parent: FieldPattern): PlacedDifference[] {
  const [earlier, later] = [before, after].map(({ fields }) => new Map(Object.entries(fields ?? {})));
  return Object.keys({ ...before.fields, ...after.fields })
    .sort(compareText)
    .flatMap((name) => {
      const [was, is, pattern] = [earlier?.get(name), later?.get(name), [...parent, name]];
      const isRequired = mustBeSet(after, name);
      if (!is) return placed(pattern, was ? [{ change: 'removed', type: typeName(was) }] : []);
      if (!was) return placed(pattern, [{ change: 'added', type: typeName(is), isRequired }]);
      return [
        ...placed(pattern, requirementDifferences(mustBeSet(before, name), isRequired)),
        ...compare(was, is, pattern),
      ];
    });
}

/** Every difference, harmless ones too. Nothing is listed below a field that is added, removed or retyped. */
export function diffFields(before: Schema, after: Schema, pattern: FieldPattern): PlacedDifference[] {
  const [was, is] = [withFurtherFacts(before, after), withFurtherFacts(after, before)];
  const around = compare(was.root ?? ANYTHING, is.root ?? ANYTHING, []);
  return [
    ...around.map((found) => (found.pattern.length > 0 ? found : { ...found, pattern })),
    ...compare(was, is, pattern),
  ];
}

function compare(before: Schema, after: Schema, pattern: FieldPattern): PlacedDifference[] {
  if (before === after) return [];
  if (shapeOf(before) !== shapeOf(after)) {
    return placed(pattern, [{ change: 'retyped', from: typeWithFields(before), to: typeWithFields(after) }]);
  }
  return [
    ...placed(pattern, [...ownDifferences(before, after), ...keywordDifferences(before, after)]),
    ...diffNamedFields(before, after, pattern),
    ...(before.items && after.items ? compare(before.items, after.items, [...pattern, EACH_ITEM]) : []),
    ...(before.values && after.values ? compare(before.values, after.values, [...pattern, EACH_VALUE]) : []),
  ];
}
