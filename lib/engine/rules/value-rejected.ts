import { defineRule } from '../define-rule';
import { changeValue } from './support/fixes';
import { causedBy, invalidFields } from './support/invalid-fields';

export const valueRejected = defineRule({
  id: 'value-rejected',
  description: 'A release tightens a pattern, a range or a list of values, and the value no longer fits.',
  severity: 'by release',
  isCacheable: true,
  order: 1,
  example: { before: '{path}: OLD_VALUE', after: '{path}: VALUE_THAT_FITS' },
  messages: {
    rejected: { caution: '{caution}', problem: 'From {release}, {path} {constraint}.', fix: '{fix} {when}' },
  },
  check: (context) =>
    invalidFields(context, causedBy('limit')).map((invalid) => ({
      ...invalid.facts,
      messageId: 'rejected',
      values: {
        constraint: invalid.error.constraint,
        fix: changeValue(invalid),
        caution: invalid.operator.advice.changingValue.get(invalid.facts.path),
      },
    })),
});
