import { defineRule } from '../define-rule';
import { deletionValues } from './support/fixes';
import { causedBy, invalidFields } from './support/invalid-fields';
import { namedRemovals } from './support/named-removals';

export const kindRemoved = defineRule({
  id: 'kind-removed',
  description: 'A release drops the kind, in every API version.',
  severity: 'by release',
  isCacheable: true,
  order: -2,
  messages: {
    removed: {
      title: '{release} drops kinds of {group}',
      shortFix:
        'Stay below {release} until the workload has moved, or is managed by other means. {detaching}',
      caution: '{deletionCaution}',
      problem: '{release} drops {kind}: nothing reconciles it any more, and its finalizer blocks deletion.',
      fix: 'Stay below {release} until the workload has moved to another service, or the resource is managed by other means. {detaching} {deletionWarning}',
    },
    named: {
      shortFix: 'Stay below {release} until the workload has moved to another service.',
      caution: '{caution}',
      problem: '{owner} {release} drops {kind} of {group}: {effect}.',
      fix: 'Stay below {release} until the workload has moved to another service. {caution}',
    },
  },
  check: (context) => [
    ...invalidFields(context, causedBy('kind')).map(({ facts, resource, operator }) => ({
      ...facts,
      messageId: 'removed' as const,
      values: {
        kind: `${resource.kind}.${resource.group}`,
        group: resource.group,
        detaching: operator.advice.detaching,
        ...deletionValues(context),
      },
    })),
    ...namedRemovals(context, 'kind').map(({ facts, api: { group, kind, advice } }) => ({
      ...facts,
      window: { from: null, before: facts.release },
      messageId: 'named' as const,
      values: {
        owner: context.main.catalogue.title,
        kind: kind ?? 'a kind',
        group,
        effect: advice.effect,
        caution: advice.beforeRemoving,
      },
    })),
  ],
});
