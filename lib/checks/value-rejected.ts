import { causedBy, defineRejectionRule } from './support/rejection-rule';
import { changeValue } from './support/remedies';

export const valueRejected = defineRejectionRule({
  id: 'value-rejected',
  description: 'A release tightens a pattern, a range or a list of values, and the value no longer fits.',
  appliesTo: causedBy('limit'),
  explain: (rejected) => ({
    message: `From ${rejected.rejection.from}, ${rejected.path} ${rejected.rejection.demand}.`,
    remedy: changeValue(rejected),
  }),
});
