import { deletionWarning } from './support/fixes';
import { causedBy, defineValidationRule } from './support/validation-rule';

export const kindRemoved = defineValidationRule({
  id: 'kind-removed',
  description: 'A release drops the kind, in every API version.',
  appliesTo: causedBy('kind'),
  explain(context) {
    const { error, resource } = context;
    const warning = deletionWarning(context);
    return {
      message: `${error.from} drops ${resource.kind}.${resource.group}: nothing reconciles it any more, and its finalizer blocks deletion.`,
      remedy: `Stay below ${error.from} until the workload has moved to another service, or the resource is managed by other means; \`aso-ready plan\`, run on the cluster, has steps that detach it. ${warning}`,
    };
  },
});
