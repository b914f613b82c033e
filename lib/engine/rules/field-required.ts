import { causedBy, defineValidationRule } from './support/validation-rule';

export const fieldRequired = defineValidationRule({
  id: 'field-required',
  description: 'A release requires a field that the resource leaves out.',
  appliesTo: causedBy('required'),
  explain: ({ error, path }) => ({
    message: `From ${error.from}, ${path} is required.`,
    remedy: `Set ${path} to what the Azure resource has today, and apply it in place: before the upgrade if the installed release knows the field, otherwise with it.`,
  }),
});
