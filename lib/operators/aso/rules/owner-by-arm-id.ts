import { defineRule } from '../../../engine/define-rule';
import { displayName } from '../../../model/names';

export const ownerByArmId = defineRule({
  id: 'owner-by-arm-id',
  description: '`owner.armId` points at a resource that ASO manages, which loses garbage collection.',
  path: 'spec.owner.armId',
  isCacheable: true,
  messages: {
    unlinked: {
      title: 'Owner is named by ARM ID',
      caution: 'Leave it as it is: re-creating it deletes the Azure resource.',
      problem:
        'Its owner, {owner}, is managed by ASO but named by ARM ID. Kubernetes does not link the two, so this object stays behind when the owner goes.',
      evidence: '{path} is {armId}.',
      fix: 'No upgrade depends on it. Use owner.name for new objects in the same namespace. Leave this one as it is: its owner cannot be changed, and deleting it to re-create it deletes the Azure resource.',
    },
  },
  check: ({
    ownership: {
      parent,
      owner: { armId },
    },
  }) =>
    parent && armId !== undefined && { messageId: 'unlinked', values: { owner: displayName(parent), armId } },
});
