import { compareText } from '../../../model/util/collections';
import { EACH_VALUE } from '../../schema-diff';
import { declaredProperties, FLAGS, isNamed, typeAt, type BicepFile, type NamedType } from './bicep';

export const ARM_LIMITS = ['pattern', 'minLength', 'maxLength', 'minValue', 'maxValue'] as const;

interface ValueFacts {
  /** As in `int`, `open enum` or `Subnet[]`. An open enum takes other strings too. */
  type: string;
  values: string[];
  limits: Partial<Record<(typeof ARM_LIMITS)[number], string | number>>;
}

export interface Property extends ValueFacts {
  name: string;
  isRequired: boolean;
  isReadOnly: boolean;
}

export function sortedSet(items: Iterable<string>): string[] {
  return [...new Set(items)].sort(compareText);
}

function plain(type: string, limits: ValueFacts['limits'] = {}): ValueFacts {
  return { type, values: [], limits };
}

function unionFacts(members: ValueFacts[]): ValueFacts {
  const type = sortedSet(members.map((member) => member.type)).join(' or ');
  const values = sortedSet(members.flatMap((member) => member.values));
  return { type: type === 'enum or string' ? 'open enum' : type, values, limits: {} };
}

/** Stops at a named type. `within` ends the one other cycle: a list or union that holds itself. */
function valueFacts(file: BicepFile, position: number, within: number[] = []): ValueFacts {
  const type = typeAt(file, position);
  if (isNamed(type)) return plain(type.name);
  if (within.includes(position)) return plain('any');
  const inner = (child: number): ValueFacts => valueFacts(file, child, [...within, position]);
  switch (type.$type) {
    case 'StringLiteralType':
      return { ...plain('enum'), values: [type.value] };
    case 'UnionType':
      return unionFacts(type.elements.map(inner));
    case 'ArrayType': {
      const item = inner(type.itemType);
      return {
        type: `${item.type}[]`,
        values: item.values,
        limits: { minLength: type.minLength, maxLength: type.maxLength },
      };
    }
    case 'StringType':
      return plain('string', type);
    case 'IntegerType':
      return plain('int', type);
    default:
      return plain(type.$type === 'BooleanType' ? 'bool' : 'any');
  }
}

/** A discriminator is a property whose values name the variants, and a map's values are the property `*`. */
export function propertiesOf(file: BicepFile, type: NamedType): Property[] {
  const property = (name: string, facts: ValueFacts, flags: number): Property => ({
    name,
    ...facts,
    isRequired: (flags & FLAGS.required) !== 0,
    isReadOnly: (flags & FLAGS.readOnly) !== 0,
  });
  const declared = Object.entries(declaredProperties(type)).map(([name, { type: position, flags }]) =>
    property(name, valueFacts(file, position), flags),
  );
  if (type.$type === 'DiscriminatedObjectType') {
    const variants = { ...plain('enum'), values: sortedSet(Object.keys(type.elements)) };
    return [...declared, property(type.discriminator, variants, FLAGS.required)];
  }
  if (type.additionalProperties === undefined) return declared;
  return [...declared, property(EACH_VALUE, valueFacts(file, type.additionalProperties), 0)];
}

/** One name can stand for several types in a resource. Together they allow what any of them allows. */
export function mergeProperties([first, ...others]: [Property, ...Property[]]): Property {
  if (others.length === 0) return first;
  const all = [first, ...others];
  const agreed = ARM_LIMITS.filter((limit) =>
    others.every(({ limits }) => limits[limit] === first.limits[limit]),
  );
  return {
    ...unionFacts(all),
    name: first.name,
    limits: Object.fromEntries(agreed.map((limit) => [limit, first.limits[limit]])),
    isRequired: all.every(({ isRequired }) => isRequired),
    isReadOnly: all.every(({ isReadOnly }) => isReadOnly),
  };
}
