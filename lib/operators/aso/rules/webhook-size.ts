import type { Catalogue } from '../../../catalogue/catalogue';
import { versionsServedBy } from '../../../catalogue/versions';
import { isAfter } from '../../../model/release';
import { count } from '../../../model/util/words';
import type { InstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { releasesAfter } from '../upgrade-path';

const ETCD_REQUEST_LIMIT = 1.5 * 2 ** 20;

/** ASO has one mutating webhook for each API version, whether its CRD is installed or not. */
export function webhookCount({ kinds }: Catalogue, release: string): number {
  return kinds.reduce((sum, kind) => sum + versionsServedBy(kind, release).length, 0);
}

export const webhookSize: InstallationRule = {
  id: 'webhook-size',
  description:
    "The webhook configuration repeats the CA bundle for each API version, and may outgrow etcd's limit.",
  check({ installation: { caBundleLength, capzEvidence }, installed, target, catalogue }) {
    if (installed === null || caBundleLength === 0) return [];
    const release = releasesAfter(installed, target, capzEvidence !== null, catalogue)
      .filter((stop) => !isAfter(stop, target) && isAfter(SINCE.splitWebhooks, stop))
      .find((stop) => webhookCount(catalogue, stop) * caBundleLength > ETCD_REQUEST_LIMIT);
    if (!release) return [];
    return [
      {
        severity: 'warning',
        release,
        until: SINCE.splitWebhooks,
        impact: 'operator',
        path: null,
        message: `From ${release}, the webhook configuration may fail to save with "etcdserver: request is too large". ${SINCE.splitWebhooks} splits it up.`,
        evidence: `${count(webhookCount(catalogue, release), 'webhook')} with a CA bundle of ${count(caBundleLength, 'byte')} each exceed etcd's usual 1.5 MiB.`,
        remedy:
          'A bundle grows when its CA is rotated and the old certificates stay. Have cert-manager inject only the current one, then check again.',
      },
    ];
  },
};
