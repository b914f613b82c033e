import { mayCross } from '../../model/release';
import type { Rule } from '../operator';

export const valueUnverified: Rule = {
  id: 'value-unverified',
  description: 'A release on the way changes what a field accepts, and the value is a variable.',
  check(subject) {
    return (subject.resource.unknownValues ?? [])
      .filter(({ release }) => mayCross(release, subject))
      .map(({ path, release }) => ({
        severity: 'warning',
        release,
        until: null,
        impact: 'apply',
        path,
        message: `${release} changes what ${path} accepts, and its value is not known.`,
        evidence: `In the manifest, ${path} comes from a variable.`,
        remedy: 'Check the manifest with its variables substituted, or check the cluster.',
      }));
  },
};
