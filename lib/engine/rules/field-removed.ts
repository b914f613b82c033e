import { defineRule } from '../define-rule';
import { fieldsAddedBeside } from './support/fixes';
import { causedBy, invalidFields, withTheUpgrade } from './support/invalid-fields';
import { hadNoEffect } from './support/notes';

const problem =
  '{release} removes {path}: an apply with strict validation fails, and any other drops the value.';

export const fieldRemoved = defineRule({
  id: 'field-removed',
  description: 'A release removes a field that the resource sets.',
  severity: 'by release',
  isCacheable: true,
  example: { before: '{path}: VALUE', after: '' },
  messages: {
    removed: {
      title: '{release} removes the field {path}',
      shortFix: 'If nothing relies on it, take it out. {when}',
      problem,
      fix: 'Make sure that nothing relies on {path}, then take it out of the manifest and apply it in place. {when}',
    },
    renamed: {
      title: '{release} renames the field {path} to {name}',
      problem,
      fix: 'Move it to {name}, in the same place, with the upgrade to {release}.',
    },
    mayBeRenamed: {
      title: '{release} removes the field {path}',
      problem,
      fix: '{release} adds {added} in the same place. If that replaces the field, move the value there with the upgrade; if not, and nothing relies on it, take {path} out.',
    },
  },
  check: (context) =>
    invalidFields(context, causedBy('unknown-field')).map((invalid) => {
      const { facts } = invalid;
      const name = facts.note?.renamedTo;
      if (name)
        return {
          ...facts,
          window: withTheUpgrade(invalid),
          messageId: 'renamed',
          isFixable: true,
          values: { name },
        };
      const added = facts.note?.category ? null : fieldsAddedBeside(invalid);
      return added
        ? { ...facts, messageId: 'mayBeRenamed', values: { added } }
        : { ...facts, messageId: 'removed', isFixable: hadNoEffect(facts.note) || undefined };
    }),
});
