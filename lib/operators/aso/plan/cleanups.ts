import { storedVersionRemoved } from '../rules';
import type { OperatorContext } from '../../../engine/operator';
import { crdName } from '../../../model/group-kind';
import type { UpgradeStep } from '../../../model/plan';
import { isAfter, laterOf } from '../../../model/release';
import { groupBy } from '../../../model/util/collections';
import { listSome } from '../../../model/util/words';
import { cleanupFor } from '../cleanup';
import type { InstallationContext } from '../installation';
import { forecastRefusals } from '../stored-versions';
import { DANGERS } from './dangers';
import { createStep, upgradeBringing, type Scheduled } from './step';

const NAMES_SHOWN = 5;

/** One run of asoctl cleans every CRD, so the refusals of a release are one step. */
export function scheduleCleanups(
  subject: InstallationContext,
  upgrades: UpgradeStep[],
  checked: OperatorContext,
): Scheduled[] {
  const refusals = forecastRefusals(subject).filter(({ release }) => !isAfter(release, subject.target));
  const all = storedVersionRemoved.check(checked);
  return [...groupBy(refusals, ({ release }) => release)].map(([release, members]) => {
    const findings = all.filter((finding) => finding.release === release);
    const names = listSome(
      members.map(({ kind }) => crdName(kind)),
      NAMES_SHOWN,
    );
    const versions = listSome([...new Set(members.flatMap((refusal) => refusal.versions))], NAMES_SHOWN);
    const refuses = members.some(({ isConfirmed }) => isConfirmed) ? 'refuses' : 'probably refuses';
    const earliest = members.map((refusal) => cleanupFor(refusal, subject).earliest).reduce(laterOf);
    const step = createStep('clean-crds', `Clear the old stored versions of ${names}`, {
      details: [...new Set(findings.map(({ remedy }) => remedy))],
      background: findings.slice(0, 1).map(({ evidence }) => evidence),
      task: 'clear old stored versions',
      dangers: [DANGERS.crd],
      earliest,
      window: { from: earliest, before: release },
      commands: [...new Set(findings.flatMap(({ commands }) => commands))],
    });
    const whyRequired = `The API server ${refuses} the CRDs of ${release} until ${versions} is cleared from ${names}.`;
    return { upgrade: upgradeBringing(release, upgrades) ?? null, phase: 'before', step, whyRequired };
  });
}
