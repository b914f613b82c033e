import { changeValue } from './support/fixes';
import { causedBy, defineValidationRule } from './support/validation-rule';

export const valueRejected = defineValidationRule({
  id: 'value-rejected',
  description: 'A release tightens a pattern, a range or a list of values, and the value no longer fits.',
  appliesTo: causedBy('limit'),
  explain: (invalid) => ({
    message: `From ${invalid.error.from}, ${invalid.path} ${invalid.error.constraint}.`,
    remedy: changeValue(invalid),
  }),
});
