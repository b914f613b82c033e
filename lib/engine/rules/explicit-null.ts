import { defineRule } from '../define-rule';
import { invalidFields } from './support/invalid-fields';

export const explicitNull = defineRule({
  id: 'explicit-null',
  description: 'A manifest sets a field to null, which server-side apply refuses.',
  isCacheable: true,
  order: 2,
  example: { before: '{path}: null', after: '' },
  messages: {
    isNull: {
      problem: '{path} is null. Server-side apply, which Flux and Helm 4 use, refuses that.',
      evidence: 'In the manifest, {path} is null or has no value.',
      fix: 'Remove {path}, or give it a value.',
    },
  },
  check: (context) =>
    invalidFields(context, ({ problem }, impact) => problem === 'null' && impact === 'already-invalid').map(
      ({ facts }) => ({ ...facts, messageId: 'isNull', release: null, until: null }),
    ),
});
