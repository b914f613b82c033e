import { crdName } from '../../../model/group-kind';
import { covers, isAfter, minorOf } from '../../../model/release';
import { listSome } from '../../../model/util/words';
import { defineInstallationRule, type InstallationContext } from '../installation';

const NAMES_SHOWN = 5;

/** The CRDs count too, since they can be ahead of the operator; but not where `--from` sets the cluster's word aside. */
function newestInPlace({ installation: { versionEvidence }, installed }: InstallationContext): string[] {
  const ofCrds =
    installed === versionEvidence[0]?.release
      ? versionEvidence.filter(({ from }) => from === 'crd-label')
      : [];
  return [installed ?? [], ofCrds.map(({ release }) => release)].flat();
}

const belowInstalled = {
  problem: '{target} is below the installed {newest}, and ASO does not support downgrades.',
  evidence: 'No CRD that was read stores under a version that {target} lacks.',
  fix: 'Fix the problem on the installed release, or upgrade to a later one.',
} as const;

export const downgrade = defineInstallationRule({
  id: 'downgrade',
  description: 'The target is chosen below the installed release, or is below that of the CRDs.',
  severity: 'blocker',
  impact: 'operator',
  messages: {
    belowInstalled,
    unreadable: { ...belowInstalled, evidence: '{target} cannot read what is stored for {crds}.' },
  },
  check(context) {
    const { installation, installed, target, isTargetChosen, catalogue } = context;
    const newest = newestInPlace(context).find((release) => isAfter(minorOf(release), target));
    // An operator that is newer than the whole catalogue gets a default target below it, and nobody asked for that.
    const isUnasked = !isTargetChosen && isAfter(installed ?? target, target);
    if (isUnasked || !newest) return null;
    const unreadable = (installation.crds ?? []).filter((crd) =>
      crd.storedVersions.some((version) => {
        const served = catalogue.kind(crd)?.versions.get(version)?.served;
        return !served || !covers(served, target);
      }),
    );
    return {
      messageId: unreadable.length > 0 ? 'unreadable' : 'belowInstalled',
      release: target,
      values: { newest, crds: listSome(unreadable.map(crdName), NAMES_SHOWN) },
    };
  },
});
