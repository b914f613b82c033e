import { minorOf } from '../catalogue/release';
import { describeSign } from '../inventory/names';
import { UNTIED_TO_A_RELEASE, type InstallationRule } from './support/rule';

export const releaseSkew: InstallationRule = {
  id: 'release-skew',
  description: "The operator's image, its labels and the CRDs' labels name different releases.",
  check({ signs }) {
    if (new Set(signs.map(({ release }) => minorOf(release))).size <= 1) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        path: null,
        message: 'The cluster disagrees with itself about the installed release.',
        evidence: `${signs.map(describeSign).join('; ')}.`,
        remedy:
          'Look for an upgrade that stopped halfway, CRDs that are managed by hand, a tenant that lags, or a CRD that a release dropped. --from judges from another release.',
      },
    ];
  },
};
