import { defineValidationRule } from './support/validation-rule';

export const needsUpgrade = defineValidationRule({
  id: 'needs-upgrade',
  description: 'The target accepts the resource, but the installed release does not yet.',
  appliesTo: (_, upgradeImpact) => upgradeImpact === 'needs-upgrade',
  explain: ({ error: { constraint, until }, path, installed }) => ({
    release: null,
    message: `Under ${installed}, ${path} ${constraint}. That ends with ${until}.`,
    remedy: `Apply it only once the operator is on ${until} or later.`,
  }),
});
