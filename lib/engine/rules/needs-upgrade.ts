import { defineRule } from '../define-rule';
import { invalidFields } from './support/invalid-fields';

export const needsUpgrade = defineRule({
  id: 'needs-upgrade',
  description: 'The target accepts the resource, but the installed release does not yet.',
  isCacheable: true,
  order: 2,
  messages: {
    notYet: {
      problem: 'Under {installed}, {path} {constraint}. From {until}, it is accepted.',
      fix: 'Apply it only once the operator is on {until} or later.',
    },
  },
  check: (context) =>
    invalidFields(context, (_, impact) => impact === 'needs-upgrade').map(
      ({ facts, error: { constraint, until } }) => ({
        ...facts,
        messageId: 'notYet',
        release: null,
        window: { from: until, before: null },
        values: { constraint },
      }),
    ),
});
