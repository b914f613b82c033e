import type { Inventory, Pin } from './inventory';
import { compareReleases } from './release';
import type { Resource } from './resource';
import { defineIndex } from './resource-index';
import { memoize } from './util/collections';

/** The first is the one that a release without a prefix names, and that the plan and `fix` are about. */
export type Operators<Operator> = readonly [main: Operator, ...others: Operator[]];

export function operatorOf<Operator extends { name: string }>(
  resource: Resource,
  operators: Operators<Operator>,
): Operator {
  return operators.find(({ name }) => name === resource.operator) ?? operators[0];
}

const indexFor = memoize((name: string) => defineIndex(({ operator }) => (operator === name ? [name] : [])));

/** The resources of an operator that has few. */
export function resourcesFor({ resources }: Pick<Inventory, 'resources'>, operator: string): Resource[] {
  return indexFor(operator).find(resources, operator);
}

/** The oldest release first. */
export function pinsOf({ pins = [] }: Pick<Inventory, 'pins'>, operator: string): Pin[] {
  return pins
    .filter((pin) => pin.operator === operator)
    .sort((left, right) => compareReleases(left.release, right.release));
}

/** The release that the surest evidence names. */
export function installedIn({ installations, pins }: Inventory, operator: string): string | null {
  const [surest] =
    installations[operator]?.versionEvidence ?? pins?.filter((pin) => pin.operator === operator) ?? [];
  return surest?.release ?? null;
}
