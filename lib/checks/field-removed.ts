import { causedBy, defineRejectionRule } from './support/rejection-rule';
import { fieldsAddedBeside } from './support/remedies';

export const fieldRemoved = defineRejectionRule({
  id: 'field-removed',
  description: 'A release removes a field that the resource sets.',
  appliesTo: causedBy('unknown-field'),
  explain: (rejected) => {
    const { rejection, path } = rejected;
    const added = fieldsAddedBeside(rejected);
    return {
      message: `${rejection.from} removes ${path}: a strict apply fails, and any other drops the value.`,
      remedy: added
        ? `${rejection.from} adds ${added} in the same place. If that replaces the field, move the value there with the upgrade; if not, and nothing relies on it, take ${path} out.`
        : `Make sure that nothing relies on ${path}, then take it out of the manifest and apply it in place.`,
    };
  },
});
