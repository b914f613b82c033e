import { specHistoryOf } from '../../catalogue/spec-history';
import { laterOf } from '../../model/release';
import { schemaAt } from '../../model/schema';
import { formatPath, toPattern } from '../../model/util/field-path';
import { defineRule } from '../define-rule';
import { causedBy, invalidFields } from './support/invalid-fields';

export const fieldRequired = defineRule({
  id: 'field-required',
  description: 'A release requires a field that the resource leaves out.',
  severity: 'by release',
  isCacheable: true,
  order: 1,
  messages: {
    required: {
      problem: 'From {release}, {path} is required.',
      fix: 'Set {path} to what {managed} has today, and apply it in place: before the upgrade if the installed release knows the field, otherwise with it.',
    },
  },
  earliestFix({ path }, { catalogue, installed }, resource) {
    const kind = resource && catalogue.kind(resource);
    const version = kind?.versions.get(resource?.version?.version ?? '');
    const error = resource?.validationErrors.find((entry) => formatPath(entry.path) === path);
    if (!kind || !version || !error) return undefined;
    const [known] =
      specHistoryOf(kind, version).find(([, spec]) => schemaAt(spec, toPattern(error.path).slice(1))) ?? [];
    return known && laterOf(known, installed ?? known);
  },
  check: (context) =>
    invalidFields(context, causedBy('required')).map(({ facts, operator }) => ({
      ...facts,
      messageId: 'required',
      values: { managed: operator.advice.managed },
    })),
});
