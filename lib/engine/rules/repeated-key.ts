import { UNTIED_TO_A_RELEASE } from '../../model/finding';
import type { Rule } from '../operator';

export const repeatedKey: Rule = {
  id: 'repeated-key',
  description: 'A manifest has the same key twice in one map.',
  check({ resource: { repeatedKeys = [], lines } }) {
    return repeatedKeys.map((path) => ({
      ...UNTIED_TO_A_RELEASE,
      severity: 'warning',
      path,
      message: `${path} is repeated. kubectl takes the last value, and so did this check.`,
      evidence: `The last is on line ${lines?.[path]}.`,
      remedy:
        path === 'apiVersion' || path === 'kind'
          ? 'If these are two objects, put --- between them. Otherwise keep only one of the keys.'
          : 'Keep only one of them.',
    }));
  },
};
