import { kubectl } from '../../../model/kubectl';
import { SERVICE_TROUBLES } from '../cluster/webhooks';
import { defineInstallationRule } from '../installation';

export const webhookUnavailable = defineInstallationRule({
  id: 'webhook-unavailable',
  description: "The CRDs' webhook Service is missing, has no ready endpoint, or leads to another controller.",
  impact: 'reconcile',
  messages: {
    unavailable: {
      problem: 'The conversion webhook cannot be relied on. Every write needs it, and so does asoctl.',
      evidence: 'The {subject} {trouble}.',
      fix: "Get the operator running before you upgrade, and see that the Service selects ASO's pods alone: other operators use the label control-plane=controller-manager too.",
    },
  },
  check: ({ installation, access }) =>
    installation.webhookServices.map(
      ({ name, namespace, state }) =>
        state !== 'ready' && {
          messageId: 'unavailable',
          subject: `Service ${namespace}/${name}`,
          commands: [kubectl(access, namespace, 'get', 'pods,services,endpointslices')],
          values: { trouble: SERVICE_TROUBLES[state] },
        },
    ),
});
