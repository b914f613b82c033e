import { groupBy } from '../../model/util/collections';
import { defineRule } from '../define-rule';
import { uncheckedUnder } from '../validate/unchecked-keywords';

export const keywordUnchecked = defineRule({
  id: 'keyword-unchecked',
  description:
    'The target has a CEL rule, or another keyword that only an API server checks, on a set field.',
  impact: 'apply',
  isCacheable: true,
  order: 2,
  messages: {
    unchecked: {
      problem: '{path} was not checked against {keywords}.',
      evidence: 'The CRD of {target} has that on {path}, and the resource sets a value there.',
      fix: 'Run kubectl apply --dry-run=server on a test cluster with the CRDs of {target}. If it passes, waive this finding.',
    },
  },
  check(context) {
    if (!context.resource.uncheckedKeywords) return null;
    return [...groupBy(uncheckedUnder(context.resource, context), ({ path }) => path)].map(
      ([path, found]) => ({
        messageId: 'unchecked',
        path,
        values: { keywords: [...new Set(found.map(({ keyword }) => keyword))].join(' and ') },
      }),
    );
  },
});
