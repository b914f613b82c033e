import type { Upgrade } from '../../checks/support/rule';
import { mayCross } from '../../checks/support/timing';
import { displayName } from '../../inventory/names';
import type { Gap, Resource } from '../../inventory/types';
import type { Operator } from '../operator';
import { unjudgedGap } from './gaps';
import { unknownStoredVersionGaps } from './stored-versions';
import { upgradeGaps } from './upgrade';

function unverifiedGaps(resource: Resource, upgrade: Upgrade): Gap[] {
  return resource.unverifiedFields
    .filter(({ release }) => mayCross(release, upgrade))
    .map(({ path, release }) => ({
      reason: 'field-unverified',
      subject: displayName(resource),
      message: `${release} changes ${path}, and the stored object does not show whether that is set. Check the manifest instead.`,
    }));
}

export const coverage: Operator['coverage'] = ({ inventory, catalogue, own }, doubtful) => {
  const { installation } = inventory;
  return {
    gaps: [
      ...upgradeGaps(inventory, own, catalogue),
      ...(installation ? unknownStoredVersionGaps(installation, catalogue) : []),
      ...doubtful
        .filter(({ facts }) => !facts)
        .flatMap((resource) => unjudgedGap(resource, catalogue) ?? unverifiedGaps(resource, own)),
    ],
    notices:
      installation?.operators.length === 0 && !inventory.gaps.some(({ reason }) => reason === 'restricted')
        ? ['No Deployment of the operator was found, so its flags and settings are not covered.']
        : [],
  };
};
