import { crdName } from '../../../model/group-kind';
import { compareReleases, covers, crosses, isAfter, isAhead } from '../../../model/release';
import { listSome } from '../../../model/util/words';
import { defineInstallationRule, type InstallationContext } from '../installation';
import { SINCE } from '../milestones';

const NAMES_SHOWN = 3;

/** The CRDs of which the target serves none of today's versions, each with the release that removes its last. */
function strandedCrds({
  installation,
  installed,
  target,
  catalogue,
}: InstallationContext): { name: string; last: string }[] {
  if (installed === null || !isAfter(target, installed)) return [];
  return (installation.crds ?? []).flatMap((crd) => {
    const kind = catalogue.kind(crd);
    const ends = crd.served
      .flatMap((version) => kind?.versions.get(version)?.served.until ?? [])
      .sort(compareReleases);
    const last = ends.length === crd.served.length ? ends.at(-1) : undefined;
    return kind && last && covers(kind.served, target) && !isAfter(last, target)
      ? { name: crdName(crd), last }
      : [];
  });
}

export const stopRequired = defineInstallationRule({
  id: 'stop-required',
  description:
    'The target cannot be reached in one jump: the way leads through beta.5, or a CRD shares no version with it.',
  severity: 'blocker',
  impact: 'operator',
  hasOwnStep: true,
  order: -1,
  messages: {
    lastBeta: {
      hasNote: true,
      problem: '{release} and later can be reached only from {subject}.',
      evidence: '{installed} is installed.',
      fix: 'Upgrade to {subject} first, one beta at a time.',
    },
    noSharedVersion: {
      title: '{target} cannot be reached in one jump',
      problem: '{target} cannot be reached in one jump: it could not convert what some CRDs store today.',
      evidence: "{target} serves none of today's API versions of {crds}.",
      fix: 'Install each minor in turn; `aso-ready plan` says at which ones to stop and work.',
    },
  },
  check(context) {
    const stranded = strandedCrds(context);
    const [release] = stranded.map(({ last }) => last).sort(compareReleases);
    const names = stranded.map(({ name }) => name);
    return [
      isAhead(SINCE.lastBeta, context) &&
        crosses(SINCE.stable, context) && {
          messageId: 'lastBeta',
          release: SINCE.stable,
          subject: SINCE.lastBeta,
        },
      release !== undefined && {
        messageId: 'noSharedVersion',
        release,
        subject: 'CRDs',
        values: { crds: listSome(names, NAMES_SHOWN) },
      },
    ];
  },
});
