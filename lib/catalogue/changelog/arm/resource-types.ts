import { closure } from '../../../model/util/closure';
import { groupBy, memoize } from '../../../model/util/collections';
import { declaredProperties, FLAGS, isNamed, typeAt, type BicepFile, type BicepType } from './bicep';
import { mergeProperties, propertiesOf, type Property } from './properties';

export interface TypeFacts {
  /** Reached only through read-only properties. */
  isReadOnly: boolean;
  properties: Property[];
}

/** Every named type of one API version of a resource, by name. */
export type ResourceTypes = Map<string, TypeFacts>;

/** They only repeat the resource's own name and version. */
const CONSTANTS = ['apiVersion', 'type'];

function childrenOf(type: BicepType, skippedFlags: number): number[] {
  if (type.$type === 'ArrayType') return [type.itemType];
  if (type.$type === 'UnionType') return type.elements;
  if (!isNamed(type)) return [];
  const declared = Object.values(declaredProperties(type))
    .filter(({ flags }) => (flags & skippedFlags) === 0)
    .map((property) => property.type);
  if (type.$type === 'DiscriminatedObjectType') return [...declared, ...Object.values(type.elements)];
  return type.additionalProperties === undefined ? declared : [...declared, type.additionalProperties];
}

function reachable(file: BicepFile, body: number, skippedFlags = 0): Set<number> {
  return closure([body], (position) => childrenOf(typeAt(file, position), skippedFlags));
}

/** The body is named `armType`, because Azure changes that name's letter case between versions. */
export function resourceTypesIn(file: BicepFile): (armType: string, body: number) => ResourceTypes {
  // A file's resources share most of their types.
  const named = memoize((position: number) => {
    const type = typeAt(file, position);
    return isNamed(type) ? [{ position, name: type.name, properties: propertiesOf(file, type) }] : [];
  });
  return (armType, body) => {
    const writable = reachable(file, body, FLAGS.readOnly);
    const types = [...reachable(file, body)].flatMap(named).map((type) => {
      if (type.position !== body) return type;
      return {
        ...type,
        name: armType,
        properties: type.properties.filter(({ name }) => !CONSTANTS.includes(name)),
      };
    });
    return new Map(
      [...groupBy(types, ({ name }) => name)].map(([name, namesakes]) => {
        const byName = groupBy(
          namesakes.flatMap(({ properties }) => properties),
          (property) => property.name,
        );
        const isReadOnly = !namesakes.some(({ position }) => writable.has(position));
        return [name, { isReadOnly, properties: [...byName.values()].map(mergeProperties) }];
      }),
    );
  };
}
