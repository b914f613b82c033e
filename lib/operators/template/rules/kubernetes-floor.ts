import { defineSourceRule } from '../../../engine/define-rule';
import { isAfter, minorOf } from '../../../model/release';
import { SINCE, TITLE } from '../keys';

// Upstream's documentation gives one in one edition and the other in another.
const LOWER_FLOOR = 'v1.32.0';

const HIGHER_FLOOR = 'v1.33.0';

const evidence =
  "Kubernetes is {kubeVersion}. One edition of the operator's documentation requires 1.32, and another 1.33 (OpenShift 4.20).";

export const kubernetesFloor = defineSourceRule({
  id: 'kubernetes-floor',
  description: 'The CRDs of 0.0.8 need a newer Kubernetes than the cluster has.',
  severity: 'by release',
  release: SINCE.kubernetesFloor,
  impact: 'operator',
  messages: {
    tooOld: {
      problem: 'The CRDs of {title} {release} cannot be installed on Kubernetes 1.31 or older.',
      evidence,
      fix: 'Upgrade Kubernetes to 1.33 before {title} goes to {release}.',
    },
    mayBeTooOld: {
      title: '{title} {release} may need Kubernetes 1.33',
      severity: 'warning',
      problem:
        'The CRDs of {title} {release} may not install on Kubernetes 1.32: its documentation gives both 1.32 and 1.33 as the minimum.',
      evidence,
      fix: 'Upgrade Kubernetes to 1.33 first, or try the CRDs with kubectl apply --dry-run=server.',
    },
  },
  check({ kubeVersion, target }) {
    // Later releases lower the floor again.
    if (kubeVersion === null || isAfter(target, SINCE.kubernetesFloor)) return null;
    const minor = minorOf(kubeVersion);
    return (
      isAfter(HIGHER_FLOOR, minor) && {
        messageId: isAfter(LOWER_FLOOR, minor) ? 'tooOld' : 'mayBeTooOld',
        subject: TITLE,
        values: { kubeVersion },
      }
    );
  },
});
