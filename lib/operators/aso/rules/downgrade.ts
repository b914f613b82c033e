import { crdName } from '../../../model/group-kind';
import { covers, isAfter, minorOf } from '../../../model/release';
import { listSome } from '../../../model/util/words';
import type { InstallationRule, InstallationContext } from '../installation';

const NAMES_SHOWN = 5;

/** The CRDs count too, since they can be ahead of the operator; but not where `--from` sets the cluster's word aside. */
function newestInPlace({ installation: { versionEvidence }, installed }: InstallationContext): string[] {
  const ofCrds =
    installed === versionEvidence[0]?.release
      ? versionEvidence.filter(({ from }) => from === 'crd-label')
      : [];
  return [installed ?? [], ofCrds.map(({ release }) => release)].flat();
}

export const downgrade: InstallationRule = {
  id: 'downgrade',
  description: 'The target is chosen below the installed release, or is below that of the CRDs.',
  check(subject) {
    const { installation, target, isTargetChosen, catalogue } = subject;
    const installed = newestInPlace(subject).find((release) => isAfter(minorOf(release), target));
    // An operator that is newer than the whole catalogue gets a default target below it, and nobody asked for that.
    const isUnasked = !isTargetChosen && isAfter(subject.installed ?? target, target);
    if (isUnasked || !installed) return [];
    const unreadable = (installation.crds ?? []).filter((crd) =>
      crd.storedVersions.some((version) => {
        const served = catalogue.kind(crd)?.versions.get(version)?.served;
        return !served || !covers(served, target);
      }),
    );
    return [
      {
        severity: 'blocker',
        release: target,
        until: null,
        impact: 'operator',
        path: null,
        message: `${target} is below the installed ${installed}, and ASO does not support downgrades.`,
        evidence:
          unreadable.length > 0
            ? `${target} cannot read what is stored for ${listSome(unreadable.map(crdName), NAMES_SHOWN)}.`
            : `No CRD that was read stores under a version that ${target} lacks.`,
        remedy: 'Fix the trouble on the installed release, or move forward.',
      },
    ];
  },
};
