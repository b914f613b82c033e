import { defineRule } from '../define-rule';
import { deletionValues } from './support/fixes';
import { causedBy, invalidFields, withTheUpgrade } from './support/invalid-fields';

export const fieldRetyped = defineRule({
  id: 'field-retyped',
  description: 'A release changes the type of a field that the resource sets, often to a Secret reference.',
  severity: 'by release',
  isCacheable: true,
  example: {
    before: '{path}: VALUE',
    after: '{path}: { name: SECRET, key: KEY }',
  },
  messages: {
    retyped: {
      title: 'From {release}, {path} {newForm}',
      shortFix: '{prepare} with the upgrade to {release}, as `aso-ready plan` says.',
      caution: '{deletionCaution}',
      problem: 'From {release}, {path} {constraint}.',
      fix: 'Stay below {release} until the new form is ready {secret}. Change it with the upgrade to {release}, which cannot read an object that is stored in the old form. {recreating} {deletionWarning}',
    },
  },
  check: (context) =>
    invalidFields(context, causedBy('type')).map((invalid) => ({
      ...invalid.facts,
      window: withTheUpgrade(invalid),
      messageId: 'retyped',
      values: {
        constraint: invalid.error.constraint,
        newForm: invalid.error.constraint.replace(/be a reference to a Secret.*/, 'name a Secret'),
        prepare: invalid.error.constraint.includes('Secret')
          ? 'Put the value in a Secret. Switch'
          : 'Change it',
        secret:
          invalid.error.constraint.includes('Secret') && 'and the value is in a Secret in the same namespace',
        recreating: context.operator.advice.recreating,
        ...deletionValues(context),
      },
    })),
});
