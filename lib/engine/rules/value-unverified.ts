import { mayCross } from '../../model/release';
import { defineRule } from '../define-rule';

export const valueUnverified = defineRule({
  id: 'value-unverified',
  description: 'A release on the way changes what a field accepts, and the value is a variable.',
  impact: 'apply',
  isCacheable: true,
  order: 1,
  messages: {
    variable: {
      problem:
        '{release} changes what {path} accepts, and its value is a variable that could not be checked.',
      evidence: 'In the manifest, {path} comes from a variable.',
      fix: 'Check the manifest with its variables substituted, or check the cluster.',
    },
  },
  check: (context) =>
    context.resource.unknownValues
      ?.filter(({ release }) => mayCross(release, context))
      .map(({ path, release }) => ({ messageId: 'variable', path, release })),
});
