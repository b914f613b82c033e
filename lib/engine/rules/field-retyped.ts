import { causedBy, defineRejectionRule } from './support/validation-rule';
import { deletionWarning } from './support/fixes';

export const fieldRetyped = defineRejectionRule({
  id: 'field-retyped',
  description: 'A release changes the type of a field that the resource sets, often to a Secret reference.',
  appliesTo: causedBy('type'),
  explain: ({ rejection: { from, demand }, path, placement }) => ({
    message: `From ${from}, ${path} ${demand}.`,
    remedy:
      `Stay below ${from} until the new form is ready${demand.includes('Secret') ? ' and the value is in a Secret in the same namespace' : ''}. ` +
      `${from} cannot read an object that is stored in the old form. Do not delete and re-create it as upstream's steps say: \`aso-ready plan\`, run on the cluster, has steps that protect all that it owns. ` +
      deletionWarning({ placement }),
  }),
});
