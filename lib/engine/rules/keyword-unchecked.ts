import { groupBy } from '../../model/util/collections';
import type { Rule } from '../operator';
import { uncheckedUnder } from '../validate/unchecked-keywords';

export const keywordUnchecked: Rule = {
  id: 'keyword-unchecked',
  description:
    'The target has a CEL rule, or another keyword that only an API server checks, on a set field.',
  check(subject) {
    const { resource, target } = subject;
    if (!resource.uncheckedKeywords) return [];
    return [...groupBy(uncheckedUnder(resource, subject), ({ path }) => path)].map(([path, found]) => ({
      severity: 'warning',
      release: null,
      until: null,
      impact: 'apply',
      path,
      message: `${path} was not checked against ${[...new Set(found.map(({ keyword }) => keyword))].join(' and ')}.`,
      evidence: `The CRD of ${target} has that on ${path}, and the resource sets a value there.`,
      remedy: `Run kubectl apply --dry-run=server on a test cluster with the CRDs of ${target}. If it passes, waive this finding.`,
    }));
  },
};
