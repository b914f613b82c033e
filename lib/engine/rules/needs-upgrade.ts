import { defineRejectionRule } from './support/validation-rule';

export const needsUpgrade = defineRejectionRule({
  id: 'needs-upgrade',
  description: 'The target accepts the resource, but the installed release does not yet.',
  appliesTo: (_, standing) => standing === 'needs-upgrade',
  explain: ({ rejection: { demand, until }, path, installed }) => ({
    release: null,
    message: `Under ${installed}, ${path} ${demand}. That ends with ${until}.`,
    remedy: `Apply it only once the operator is on ${until} or later.`,
  }),
});
