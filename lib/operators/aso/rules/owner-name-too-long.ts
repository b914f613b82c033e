import { defineRule } from '../../../engine/define-rule';
import { isAfter } from '../../../model/release';
import { isVariable } from '../../../model/util/variables';
import { asoDetailsOf } from '../details';
import { SINCE } from '../milestones';

const MAX_LABEL_LENGTH = 63;

export const ownerNameTooLong = defineRule({
  id: 'owner-name-too-long',
  description: "2.5 to 2.13 copy the owner's name into a label, and stall on one of over 63 characters.",
  impact: 'reconcile',
  path: 'spec.owner.name',
  isCacheable: true,
  messages: {
    tooLong: {
      title: "From {release} until {until}, the owner's name is too long",
      caution: 'Do not rename the owner: that deletes it.',
      problem:
        "From {release} until {until}, ASO cannot reconcile a resource whose owner's name does not fit in a label.",
      evidence: '{path} has {length} characters.',
      fix: 'Create it on {until} or later. Do not rename the owner: that is a deletion.',
    },
  },
  check({ resource, installed, target }) {
    const { owner } = resource;
    const [release, until] = [SINCE.ownerLabels, SINCE.shortenedOwnerLabels];
    const length = owner && 'name' in owner && !isVariable(owner.name) ? owner.name.length : 0;
    const isOnTheWay = !isAfter(release, target) && isAfter(until, installed ?? target);
    // The label is written once, when ASO claims the object.
    if (length <= MAX_LABEL_LENGTH || asoDetailsOf(resource).isClaimed || !isOnTheWay) return null;
    return { messageId: 'tooLong', release, until, values: { length } };
  },
});
