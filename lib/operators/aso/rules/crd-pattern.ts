import type { Problem } from '../../../engine/define-rule';
import { covers, crosses } from '../../../model/release';
import { parseCrdPattern } from '../crd-pattern';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';

const messages = {
  losesDefault: {
    title: 'From {release}, only the CRDs that crdPattern names are installed',
    hasNote: true,
    problem:
      'From {release}, no CRD is installed unless a pattern names it. The installed ones are still upgraded.',
    fix: 'Set the Helm value crdPattern, or the flag --crd-pattern, to the groups that you use, as in resources.azure.com/*;storage.azure.com/*. A rebuilt cluster needs it most.',
  },
  matchesNothing: {
    impact: 'operator',
    problem:
      'From {release}, the pattern {subject} matches no CRD, which may keep the operator from starting.',
    evidence: '--crd-pattern has {subject}, and {release} drops the kinds that it matches.',
    fix: 'Take it out of crdPattern with the upgrade. That deletes nothing.',
  },
  variable: {
    title: '--crd-pattern has a variable: check again after every upgrade',
    impact: 'operator',
    problem:
      '--crd-pattern has a variable, so the stored versions of CRDs that the upgrades will install were not checked.',
    evidence: '--crd-pattern has {subject}, whose value is not in the Deployment.',
    fix: 'Check again after every upgrade.',
  },
} as const;

export const crdPattern = defineInstallationRule({
  id: 'crd-pattern',
  description:
    '`--crd-pattern` loses its default in 2.1, names only kinds that a release drops, or cannot be read.',
  messages,
  check(context) {
    const { installation, installed, target, catalogue } = context;
    if (installation.capzEvidence) return null;
    const [operator] = installation.operators;
    const globs = parseCrdPattern(operator?.crdPattern ?? null);
    const problems: Problem<typeof messages>[] = [];

    if (crosses(SINCE.crdPattern, context) && globs.length === 0) {
      const evidence = operator
        ? 'The Deployment names no kinds with --crd-pattern.'
        : 'No Deployment shows a --crd-pattern.';
      problems.push({
        messageId: 'losesDefault',
        release: SINCE.crdPattern,
        subject: '--crd-pattern',
        evidence,
      });
    }
    for (const { text, matches } of globs) {
      const kinds = catalogue.kinds.filter(matches);
      const release = kinds.map(({ served }) => served.until).findLast((end) => end && crosses(end, context));
      if (release && !kinds.some(({ served }) => covers(served, target)))
        problems.push({ messageId: 'matchesNothing', release, subject: text });
    }
    const variable = /\$\(\w+\)/.exec(operator?.crdPattern ?? '')?.[0];
    if (variable && installed !== target) problems.push({ messageId: 'variable', subject: variable });
    return problems;
  },
});
