import { laterOf } from '../../model/release';
import { describeReleaseEvidence } from '../../model/names';
import type { Inventory, Resource } from '../../model/inventory';
import { remember } from '../../model/util/collections';
import type { Operator } from '../operator';
import { GROUP, NEWEST_RELEASE, OPERATOR_NAME } from './keys';

const hasOwnKinds = remember((resources: Resource[]) => resources.some(({ group }) => group === GROUP));

export function isPresent({ otherInstallations, resources }: Inventory): boolean {
  return otherInstallations?.[OPERATOR_NAME] !== undefined || hasOwnKinds(resources);
}

export const upgradeOf: Operator['upgradeOf'] = (inventory, { others }) => {
  if (!isPresent(inventory)) return null;
  const { from, target } = others?.[OPERATOR_NAME] ?? {};
  const sign = inventory.otherInstallations?.[OPERATOR_NAME]?.signs[0];
  const installed = from ?? sign?.release ?? null;
  return {
    installed,
    target: target ?? laterOf(NEWEST_RELEASE, installed ?? NEWEST_RELEASE),
    evidence: describeReleaseEvidence(from, sign),
  };
};
