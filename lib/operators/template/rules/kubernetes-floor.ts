import type { OperatorContext, Rule } from '../../../engine/operator';
import { isAfter, minorOf } from '../../../model/release';
import { OPERATOR_NAME, SINCE, TITLE } from '../keys';

// Upstream's documentation gives one in one edition and the other in another.
const LOWER_FLOOR = 'v1.32.0';
const HIGHER_FLOOR = 'v1.33.0';

export const kubernetesFloor: Rule<OperatorContext> = {
  id: 'kubernetes-floor',
  description: 'The CRDs of 0.0.8 need a newer Kubernetes than the cluster has.',
  check({ kubeVersion, target }) {
    const release = SINCE.kubernetesFloor;
    // Later releases lower the floor again.
    if (kubeVersion === null || isAfter(target, release) || !isAfter(HIGHER_FLOOR, minorOf(kubeVersion)))
      return [];
    const isTooOld = isAfter(LOWER_FLOOR, minorOf(kubeVersion));
    return [
      {
        operator: OPERATOR_NAME,
        severity: isTooOld && target === release ? 'blocker' : 'warning',
        release,
        until: null,
        impact: 'operator',
        subject: TITLE,
        path: null,
        message: isTooOld
          ? `The CRDs of ${TITLE} ${release} cannot be installed on Kubernetes 1.31 or older.`
          : `The CRDs of ${TITLE} ${release} may not install on Kubernetes 1.32: its two published floors differ.`,
        evidence: `Kubernetes is ${kubeVersion}. One floor is 1.32, and the other 1.33, which is OpenShift 4.20.`,
        remedy: isTooOld
          ? `Upgrade Kubernetes to 1.33 before ${TITLE} goes to ${release}.`
          : 'Upgrade Kubernetes to 1.33 first, or try the CRDs with kubectl apply --dry-run=server.',
      },
    ];
  },
};
