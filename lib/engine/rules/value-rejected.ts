import { causedBy, defineRejectionRule } from './support/validation-rule';
import { changeValue } from './support/fixes';

export const valueRejected = defineRejectionRule({
  id: 'value-rejected',
  description: 'A release tightens a pattern, a range or a list of values, and the value no longer fits.',
  appliesTo: causedBy('limit'),
  explain: (rejected) => ({
    message: `From ${rejected.rejection.from}, ${rejected.path} ${rejected.rejection.demand}.`,
    remedy: changeValue(rejected),
  }),
});
