import type { VersionEvidence } from '../../../model/installation';
import { describeVersionEvidence } from '../../../model/names';
import { isAfter, minorOf } from '../../../model/release';
import { defineInstallationRule } from '../installation';

function hasOperatorBehindCrds(versionEvidence: VersionEvidence[]): boolean {
  const minors = (from: VersionEvidence['from']): string[] =>
    versionEvidence.filter((evidence) => evidence.from === from).map(({ release }) => minorOf(release));
  return minors('image').some((image) => minors('crd-label').some((crd) => isAfter(crd, image)));
}

const fix =
  'Bring all to one release before you go on, by moving forward. Look for an upgrade that stopped halfway, CRDs that are managed by hand, a tenant that lags, or a CRD that a release dropped. --from checks from another release.';

export const releaseSkew = defineInstallationRule({
  id: 'release-skew',
  description: "The operators' images, their labels and the CRDs' labels name different releases.",
  order: 1,
  messages: {
    disagrees: { problem: "ASO's images, labels and CRDs do not all name the same release.", fix },
    behindCrds: {
      impact: 'operator',
      problem: 'An operator is older than its CRDs, and may crash on storage versions that it does not know.',
      fix,
    },
  },
  check: ({ installation: { versionEvidence } }) =>
    new Set(versionEvidence.map(({ release }) => minorOf(release))).size > 1 && {
      messageId: hasOperatorBehindCrds(versionEvidence) ? 'behindCrds' : 'disagrees',
      evidence: `${versionEvidence.map(describeVersionEvidence).join('; ')}.`,
    },
});
