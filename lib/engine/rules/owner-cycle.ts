import { defineRule } from '../define-rule';

export const ownerCycle = defineRule({
  id: 'owner-cycle',
  description: 'Following the owners leads back to the resource itself.',
  path: 'spec.owner',
  isCacheable: true,
  order: 2,
  messages: {
    cycle: {
      title: 'spec.owner leads back to the resource itself',
      problem:
        'Its owners lead back to itself, so each waits for the next. The dashboard shows it without an owner.',
      evidence: 'spec.owner names {owner}.',
      fix: 'Point spec.owner at the owner of {managed}.',
    },
  },
  check: ({ ownership: { closesCycle, owner }, operator }) =>
    closesCycle && {
      messageId: 'cycle',
      values: { owner: owner.armId ?? `${owner.kind} ${owner.name}`, managed: operator.advice.managed },
    },
});
