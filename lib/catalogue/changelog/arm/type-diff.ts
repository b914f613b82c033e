import { EACH_VALUE, limitDifferences, requirementDifferences, valueDifferences } from '../../schema-diff';
import type { PropertyDifference } from '../types';
import type { ArmChange } from './format';
import { ARM_LIMITS, sortedSet, type Property } from './properties';
import type { ResourceTypes, TypeFacts } from './resource-types';

function propertyDifferences(before: Property, after: Property): PropertyDifference[] {
  const differences: PropertyDifference[] =
    before.type === after.type
      ? limitDifferences(ARM_LIMITS, before.limits, after.limits)
      : [{ change: 'retyped', from: before.type, to: after.type }];
  // An enum that becomes a plain string loses no value.
  if (after.values.length > 0) differences.push(...valueDifferences(before.values, after.values));
  differences.push(...requirementDifferences(before.isRequired, after.isRequired));
  if (before.isReadOnly !== after.isReadOnly)
    differences.push({ change: after.isReadOnly ? 'read-only' : 'writable' });
  return differences;
}

function diffProperties(type: string, before: TypeFacts, after: TypeFacts): ArmChange[] {
  const byName = ({ properties }: TypeFacts): Map<string, Property> =>
    new Map(properties.map((property) => [property.name, property]));
  const [earlier, later] = [byName(before), byName(after)];
  return sortedSet([...earlier.keys(), ...later.keys()]).flatMap((name): ArmChange[] => {
    const [was, is] = [earlier.get(name), later.get(name)];
    const isWritable =
      (was && !was.isReadOnly && !before.isReadOnly) || (is && !is.isReadOnly && !after.isReadOnly);
    const readOnly = isWritable ? 0 : 1;
    if (was && is)
      return propertyDifferences(was, is).map((difference) => [type, name, difference, readOnly]);
    // Microsoft's form lists named properties only.
    if (name === EACH_VALUE) {
      return [
        [type, name, { change: 'retyped', from: was?.type ?? 'none', to: is?.type ?? 'none' }, readOnly],
      ];
    }
    return [[type, name, is ? 'added' : 'removed', readOnly]];
  });
}

/** By name, as Microsoft does: a type on one side only is one change, and its properties are not listed. */
export function diffResourceTypes(before: ResourceTypes, after: ResourceTypes): ArmChange[] {
  return sortedSet([...before.keys(), ...after.keys()]).flatMap((type): ArmChange[] => {
    const [was, is] = [before.get(type), after.get(type)];
    if (was && is) return diffProperties(type, was, is);
    return [[type, null, is ? 'added' : 'removed', (is ?? was)?.isReadOnly ? 1 : 0]];
  });
}
