import type { Rule } from '../../../engine/operator';
import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { displayName } from '../../../model/names';

export const ownerByArmId: Rule = {
  id: 'owner-by-arm-id',
  description: '`owner.armId` points at a resource that ASO manages, which loses garbage collection.',
  check({ ownership: { parent, owner } }) {
    if (!parent || owner.armId === undefined) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        path: 'spec.owner.armId',
        message: `Its owner, ${displayName(parent)}, is managed by ASO but named by ARM ID. Kubernetes does not link the two, so this object stays behind when the owner goes.`,
        evidence: `spec.owner.armId is ${owner.armId}.`,
        remedy:
          'No upgrade depends on it. Use owner.name for new objects in the same namespace. Leave this one as it is: its owner cannot be changed, and deleting it to re-create it deletes the Azure resource.',
      },
    ];
  },
};
