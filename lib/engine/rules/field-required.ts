import { specHistoryOf } from '../../catalogue/spec-history';
import { schemaAt } from '../../model/schema';
import { toPattern } from '../../model/util/field-path';
import { defineRule } from '../define-rule';
import { causedBy, invalidFields, type InvalidField } from './support/invalid-fields';

/** The first release whose schema has the field. Null where the API version has always had it. */
function knownSince({ error, resource, catalogue }: InvalidField): string | null {
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(error.version);
  const history = kind && version ? specHistoryOf(kind, version) : [];
  const index = history.findIndex(([, spec]) => schemaAt(spec, toPattern(error.path).slice(1)));
  return index > 0 ? (history[index]?.[0] ?? null) : null;
}

export const fieldRequired = defineRule({
  id: 'field-required',
  description: 'A release requires a field that the resource leaves out.',
  severity: 'by release',
  isCacheable: true,
  order: 1,
  example: { before: '', after: '{path}: TODAYS_VALUE' },
  messages: {
    required: {
      problem: 'From {release}, {path} is required.',
      fix: 'Set {path} to what {managed} has today, and apply it in place. {when}',
    },
  },
  check: (context) =>
    invalidFields(context, causedBy('required')).map((invalid) => ({
      ...invalid.facts,
      window: { from: knownSince(invalid), before: invalid.error.from },
      messageId: 'required',
      values: { managed: invalid.operator.advice.managed },
    })),
});
