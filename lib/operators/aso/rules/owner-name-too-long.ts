import type { Rule } from '../../../engine/operator';
import { isAfter } from '../../../model/release';
import { isVariable } from '../../../model/util/variables';
import { asoDetailsOf } from '../details';
import { SINCE } from '../milestones';

const MAX_LABEL_LENGTH = 63;

export const ownerNameTooLong: Rule = {
  id: 'owner-name-too-long',
  description: "2.5 to 2.13 copy the owner's name into a label, and stall on one of over 63 characters.",
  check({ resource, installed, target }) {
    const { owner } = resource;
    const [release, until] = [SINCE.ownerLabels, SINCE.shortenedOwnerLabels];
    const length = owner && 'name' in owner && !isVariable(owner.name) ? owner.name.length : 0;
    const isOnTheWay = !isAfter(release, target) && isAfter(until, installed ?? target);
    // The label is written once, when ASO claims the object.
    if (length <= MAX_LABEL_LENGTH || asoDetailsOf(resource).isClaimed || !isOnTheWay) return [];
    return [
      {
        severity: 'warning',
        release,
        until,
        impact: 'reconcile',
        path: 'spec.owner.name',
        message: `From ${release} until ${until}, ASO cannot claim a resource whose owner's name does not fit in a label.`,
        evidence: `spec.owner.name has ${length} characters.`,
        remedy: `Create it on ${until} or later. Do not rename the owner: that is a deletion.`,
      },
    ];
  },
};
