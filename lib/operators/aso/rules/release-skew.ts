import { isAfter, minorOf } from '../../../model/release';
import type { ReleaseSign } from '../../../model/installation';
import { describeSign } from '../../../model/names';
import { UNTIED_TO_A_RELEASE, type InstallationRule } from '../../../engine/operator';

function hasOperatorBehindCrds(signs: ReleaseSign[]): boolean {
  const minors = (from: ReleaseSign['from']): string[] =>
    signs.filter((sign) => sign.from === from).map(({ release }) => minorOf(release));
  return minors('image').some((image) => minors('crd-label').some((crd) => isAfter(crd, image)));
}

export const releaseSkew: InstallationRule = {
  id: 'release-skew',
  description: "The operators' images, their labels and the CRDs' labels name different releases.",
  check({ installation: { signs } }) {
    if (new Set(signs.map(({ release }) => minorOf(release))).size <= 1) return [];
    const isBehind = hasOperatorBehindCrds(signs);
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        impact: isBehind ? 'operator' : null,
        path: null,
        message: isBehind
          ? 'An operator is older than its CRDs, and may crash on storage versions that it does not know.'
          : 'The cluster disagrees with itself about the installed release.',
        evidence: `${signs.map(describeSign).join('; ')}.`,
        remedy:
          'Bring all to one release before you go on, by moving forward. Look for an upgrade that stopped halfway, CRDs that are managed by hand, a tenant that lags, or a CRD that a release dropped. --from judges from another release.',
      },
    ];
  },
};
