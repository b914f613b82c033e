import { causedBy, defineRejectionRule } from './support/validation-rule';

export const fieldRequired = defineRejectionRule({
  id: 'field-required',
  description: 'A release requires a field that the resource leaves out.',
  appliesTo: causedBy('required'),
  explain: ({ rejection, path }) => ({
    message: `From ${rejection.from}, ${path} is required.`,
    remedy: `Set ${path} to what the Azure resource has today, and apply it in place: before the upgrade if the installed release knows the field, otherwise with it.`,
  }),
});
