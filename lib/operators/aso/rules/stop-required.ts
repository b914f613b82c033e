import { noteOnRule } from '../../../engine/rules/support/notes';
import type { Observation } from '../../../model/finding';
import { crdName } from '../../../model/group-kind';
import { compareReleases, covers, crosses, isAfter, isAhead } from '../../../model/release';
import { listSome } from '../../../model/util/words';
import type { InstallationRule, InstallationContext } from '../installation';
import { SINCE } from '../milestones';

const ID = 'stop-required';
const NAMES_SHOWN = 3;
const BLOCKS = { severity: 'blocker', until: null, impact: 'operator', path: null } as const;

function lastBetaRequired(subject: InstallationContext): Observation[] {
  if (!isAhead(SINCE.lastBeta, subject) || !crosses(SINCE.stable, subject)) return [];
  return [
    {
      ...BLOCKS,
      release: SINCE.stable,
      subject: SINCE.lastBeta,
      message: `${SINCE.stable} and later can be reached only from ${SINCE.lastBeta}.`,
      evidence: `${subject.installed} is installed.`,
      remedy: `Upgrade to ${SINCE.lastBeta} first, one beta at a time.`,
      note: noteOnRule(subject.catalogue, ID),
    },
  ];
}

function noSharedVersion({ installation, installed, target, catalogue }: InstallationContext): Observation[] {
  if (installed === null || !isAfter(target, installed)) return [];
  const stranded = (installation.crds ?? []).flatMap((crd) => {
    const kind = catalogue.kind(crd);
    const ends = crd.served
      .flatMap((version) => kind?.versions.get(version)?.served.until ?? [])
      .sort(compareReleases);
    const last = ends.length === crd.served.length ? ends.at(-1) : undefined;
    return kind && last && covers(kind.served, target) && !isAfter(last, target)
      ? { name: crdName(crd), last }
      : [];
  });
  const [release] = stranded.map(({ last }) => last).sort(compareReleases);
  if (!release) return [];
  return [
    {
      ...BLOCKS,
      release,
      subject: 'CRDs',
      message: `${target} cannot be reached in one jump: it could not convert what some CRDs store today.`,
      evidence: `It serves none of today's versions of ${listSome(
        stranded.map(({ name }) => name),
        NAMES_SHOWN,
      )}.`,
      remedy: 'Upgrade a minor at a time; `aso-ready plan` marks the stops that are forced.',
    },
  ];
}

export const stopRequired: InstallationRule = {
  id: ID,
  description:
    'The target cannot be reached in one jump: the way leads through beta.5, or a CRD shares no version with it.',
  check: (subject) => [...lastBetaRequired(subject), ...noSharedVersion(subject)],
};
