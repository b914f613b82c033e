import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import type { VersionEvidence } from '../../../model/installation';
import { describeVersionEvidence } from '../../../model/names';
import { isAfter, minorOf } from '../../../model/release';
import type { InstallationRule } from '../installation';

function hasOperatorBehindCrds(versionEvidence: VersionEvidence[]): boolean {
  const minors = (from: VersionEvidence['from']): string[] =>
    versionEvidence.filter((sign) => sign.from === from).map(({ release }) => minorOf(release));
  return minors('image').some((image) => minors('crd-label').some((crd) => isAfter(crd, image)));
}

export const releaseSkew: InstallationRule = {
  id: 'release-skew',
  description: "The operators' images, their labels and the CRDs' labels name different releases.",
  check({ installation: { versionEvidence } }) {
    if (new Set(versionEvidence.map(({ release }) => minorOf(release))).size <= 1) return [];
    const isBehind = hasOperatorBehindCrds(versionEvidence);
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        impact: isBehind ? 'operator' : null,
        path: null,
        message: isBehind
          ? 'An operator is older than its CRDs, and may crash on storage versions that it does not know.'
          : 'The cluster disagrees with itself about the installed release.',
        evidence: `${versionEvidence.map(describeVersionEvidence).join('; ')}.`,
        remedy:
          'Bring all to one release before you go on, by moving forward. Look for an upgrade that stopped halfway, CRDs that are managed by hand, a tenant that lags, or a CRD that a release dropped. --from judges from another release.',
      },
    ];
  },
};
