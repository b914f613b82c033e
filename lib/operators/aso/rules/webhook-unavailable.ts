import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { kubectl } from '../../../model/kubectl';
import type { InstallationRule } from '../installation';

const TROUBLES = {
  missing: 'does not exist',
  'no-endpoints': 'has no ready endpoint',
  'foreign-endpoints': "also leads to a pod that is not ASO's",
};

export const webhookUnavailable: InstallationRule = {
  id: 'webhook-unavailable',
  description: "The CRDs' webhook Service is missing, has no ready endpoint, or leads to another controller.",
  check: ({ installation, access }) =>
    installation.webhookServices.flatMap(({ name, namespace, state }) =>
      state === 'ready'
        ? []
        : {
            ...UNTIED_TO_A_RELEASE,
            severity: 'warning',
            impact: 'reconcile',
            subject: `Service ${namespace}/${name}`,
            path: null,
            message: 'The conversion webhook cannot be relied on. Every write needs it, and so does asoctl.',
            evidence: `The Service ${namespace}/${name} ${TROUBLES[state]}.`,
            remedy:
              "Get the operator running before you upgrade, and see that the Service selects ASO's pods alone: other operators use the label control-plane=controller-manager too.",
            commands: [kubectl(access, namespace, 'get', 'pods,services,endpointslices')],
          },
    ),
};
