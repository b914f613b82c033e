import { causedBy, defineRejectionRule } from './support/validation-rule';
import { deletionWarning } from './support/fixes';

export const kindRemoved = defineRejectionRule({
  id: 'kind-removed',
  description: 'A release drops the kind, in every API version.',
  appliesTo: causedBy('kind'),
  explain: ({ rejection, resource, placement }) => ({
    message: `${rejection.from} drops ${resource.kind}.${resource.group}: nothing reconciles it any more, and its finalizer blocks deletion.`,
    remedy: `Stay below ${rejection.from} until the workload has moved to another service, or the resource is managed by other means; \`aso-ready plan\`, run on the cluster, has steps that detach it. ${deletionWarning({ placement })}`,
  }),
});
