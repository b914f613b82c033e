import { UNTIED_TO_A_RELEASE } from '../../model/finding';
import type { Rule } from '../operator';

export const ownerCycle: Rule = {
  id: 'owner-cycle',
  description: 'Following the owners leads back to the resource itself.',
  check({ ownership: { closesCycle, owner } }) {
    if (!closesCycle) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        path: 'spec.owner',
        message: 'Its owners lead back to itself, so each waits for the next. The tree shows it as a root.',
        evidence: `spec.owner names ${owner.armId ?? `${owner.kind} ${owner.name}`}.`,
        remedy: 'Point spec.owner at the resource that it belongs under in Azure.',
      },
    ];
  },
};
