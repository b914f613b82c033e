import type { Catalogue } from '../../../catalogue/catalogue';
import { versionsServedBy } from '../../../catalogue/versions';
import { isAfter } from '../../../model/release';
import { count } from '../../../model/util/words';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { releasesAfter } from '../upgrade-path';

const ETCD_REQUEST_LIMIT = 1.5 * 2 ** 20;

/** ASO has one mutating webhook for each API version, whether its CRD is installed or not. */
export function webhookCount({ kinds }: Catalogue, release: string): number {
  return kinds.reduce((sum, kind) => sum + versionsServedBy(kind, release).length, 0);
}

export const webhookSize = defineInstallationRule({
  id: 'webhook-size',
  description:
    "The webhook configuration repeats the CA bundle for each API version, and may outgrow etcd's limit.",
  impact: 'operator',
  messages: {
    tooLarge: {
      title: 'From {release} until {until}, the webhook configuration may be too large for etcd',
      problem:
        'From {release}, the webhook configuration may fail to save with "etcdserver: request is too large". {until} splits it up.',
      evidence: "{webhooks} with a CA bundle of {bytes} each exceed etcd's usual 1.5 MiB.",
      fix: 'A bundle grows when its CA is rotated and the old certificates stay. Have cert-manager inject only the current one, then check again.',
    },
  },
  check({ installation: { caBundleLength, capzEvidence }, installed, target, catalogue }) {
    if (installed === null || caBundleLength === 0) return null;
    const release = releasesAfter(installed, target, capzEvidence !== null, catalogue)
      .filter((stop) => !isAfter(stop, target) && isAfter(SINCE.splitWebhooks, stop))
      .find((stop) => webhookCount(catalogue, stop) * caBundleLength > ETCD_REQUEST_LIMIT);
    if (!release) return null;
    const values = {
      webhooks: count(webhookCount(catalogue, release), 'webhook'),
      bytes: count(caBundleLength, 'byte'),
    };
    return { messageId: 'tooLarge', release, until: SINCE.splitWebhooks, values };
  },
});
