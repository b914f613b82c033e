import { deletionWarning } from './support/fixes';
import { causedBy, defineValidationRule } from './support/validation-rule';

export const fieldRetyped = defineValidationRule({
  id: 'field-retyped',
  description: 'A release changes the type of a field that the resource sets, often to a Secret reference.',
  appliesTo: causedBy('type'),
  explain(context) {
    const {
      error: { from, constraint },
      path,
    } = context;
    const warning = deletionWarning(context);
    return {
      message: `From ${from}, ${path} ${constraint}.`,
      remedy:
        `Stay below ${from} until the new form is ready${constraint.includes('Secret') ? ' and the value is in a Secret in the same namespace' : ''}. ` +
        `${from} cannot read an object that is stored in the old form. Do not delete and re-create it as upstream's steps say: \`aso-ready plan\`, run on the cluster, has steps that protect all that it owns. ` +
        warning,
    };
  },
});
