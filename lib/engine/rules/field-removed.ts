import { fieldsAddedBeside } from './support/fixes';
import { causedBy, defineValidationRule, type InvalidField } from './support/validation-rule';

function remedyFor(invalid: InvalidField): string {
  const { error, path, note } = invalid;
  if (note?.renamedTo)
    return `Move it to ${note.renamedTo}, in the same place, with the upgrade to ${error.from}.`;
  const added = note?.category ? null : fieldsAddedBeside(invalid);
  return added
    ? `${error.from} adds ${added} in the same place. If that replaces the field, move the value there with the upgrade; if not, and nothing relies on it, take ${path} out.`
    : `Make sure that nothing relies on ${path}, then take it out of the manifest and apply it in place.`;
}

export const fieldRemoved = defineValidationRule({
  id: 'field-removed',
  description: 'A release removes a field that the resource sets.',
  appliesTo: causedBy('unknown-field'),
  explain: (invalid) => ({
    message: `${invalid.error.from} removes ${invalid.path}: a strict apply fails, and any other drops the value.`,
    remedy: remedyFor(invalid),
  }),
});
