import { causedBy, defineRejectionRule, type Rejected } from './support/validation-rule';
import { fieldsAddedBeside } from './support/fixes';

function remedyFor(rejected: Rejected): string {
  const { rejection, path, note } = rejected;
  if (note?.renamedTo)
    return `Move it to ${note.renamedTo}, in the same place, with the upgrade to ${rejection.from}.`;
  const added = note?.category ? null : fieldsAddedBeside(rejected);
  return added
    ? `${rejection.from} adds ${added} in the same place. If that replaces the field, move the value there with the upgrade; if not, and nothing relies on it, take ${path} out.`
    : `Make sure that nothing relies on ${path}, then take it out of the manifest and apply it in place.`;
}

export const fieldRemoved = defineRejectionRule({
  id: 'field-removed',
  description: 'A release removes a field that the resource sets.',
  appliesTo: causedBy('unknown-field'),
  explain: (rejected) => ({
    message: `${rejected.rejection.from} removes ${rejected.path}: a strict apply fails, and any other drops the value.`,
    remedy: remedyFor(rejected),
  }),
});
