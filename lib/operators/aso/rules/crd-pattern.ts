import { noteOnRule } from '../../../engine/rules/support/notes';
import type { Observation } from '../../../model/finding';
import { covers, crosses } from '../../../model/release';
import { parseCrdPattern } from '../crd-pattern';
import type { InstallationRule, InstallationContext } from '../installation';
import { SINCE } from '../milestones';

const ID = 'crd-pattern';
const WARNS = { severity: 'warning', until: null, path: null } as const;

function losesDefault(subject: InstallationContext): Observation[] {
  const [operator] = subject.installation.operators;
  const globs = parseCrdPattern(operator?.crdPattern ?? null);
  if (!crosses(SINCE.crdPattern, subject) || globs.length > 0) return [];
  return [
    {
      ...WARNS,
      release: SINCE.crdPattern,
      impact: null,
      subject: '--crd-pattern',
      message: `From ${SINCE.crdPattern}, no CRD is installed unless a pattern names it. The installed ones are still upgraded.`,
      evidence: operator
        ? 'The Deployment names no kinds with --crd-pattern.'
        : 'No Deployment shows a --crd-pattern.',
      remedy:
        'Set the Helm value crdPattern, or the flag --crd-pattern, to the groups that you use, as in resources.azure.com/*;storage.azure.com/*. A rebuilt cluster needs it most.',
      note: noteOnRule(subject.catalogue, ID),
    },
  ];
}

function matchesNothing(subject: InstallationContext): Observation[] {
  const { installation, catalogue, target } = subject;
  return parseCrdPattern(installation.operators[0]?.crdPattern ?? null).flatMap(({ text, matches }) => {
    const kinds = catalogue.kinds.filter(matches);
    const release = kinds.map(({ served }) => served.until).findLast((end) => end && crosses(end, subject));
    if (!release || kinds.some(({ served }) => covers(served, target))) return [];
    return {
      ...WARNS,
      release,
      impact: 'operator',
      subject: text,
      message: `From ${release}, the pattern ${text} matches no CRD, which may keep the operator from starting.`,
      evidence: `--crd-pattern has ${text}, and ${release} drops the kinds that it matches.`,
      remedy: 'Take it out of crdPattern with the upgrade. That deletes nothing.',
    };
  });
}

function cannotBeRead({ installation, installed, target }: InstallationContext): Observation[] {
  const variable = /\$\(\w+\)/.exec(installation.operators[0]?.crdPattern ?? '')?.[0];
  if (!variable || installed === target) return [];
  return [
    {
      ...WARNS,
      release: null,
      impact: 'operator',
      subject: variable,
      message:
        'The CRDs that the hops will install are not known, so their stored versions could not be foreseen.',
      evidence: `--crd-pattern has ${variable}, whose value is not in the Deployment.`,
      remedy: 'Check again after every hop.',
    },
  ];
}

export const crdPattern: InstallationRule = {
  id: ID,
  description:
    '`--crd-pattern` loses its default in 2.1, names only kinds that a release drops, or cannot be read.',
  check: (subject) =>
    subject.installation.capzEvidence
      ? []
      : [...losesDefault(subject), ...matchesNothing(subject), ...cannotBeRead(subject)],
};
