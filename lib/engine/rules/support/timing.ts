import { isAfter } from '../../../model/release';
import type { OperatorDeployment } from '../../../model/installation';
import { imageRelease } from '../../../operators/aso/cluster/version-evidence';
import type { InstallationSubject, Severity, Upgrade } from '../../operator';

export function isAhead(release: string, { installed }: Upgrade): boolean {
  return installed !== null && isAfter(release, installed);
}

export function crosses(release: string, upgrade: Upgrade): boolean {
  return isAhead(release, upgrade) && !isAfter(release, upgrade.target);
}

/** Where the installed release is not known, any release may be. */
export function mayBeAhead(release: string, { installed }: Pick<Upgrade, 'installed'>): boolean {
  return installed === null || isAfter(release, installed);
}

export function mayCross(release: string, upgrade: Upgrade): boolean {
  return mayBeAhead(release, upgrade) && !isAfter(release, upgrade.target);
}

/** For what certainly breaks in a release. */
export function severityOfBreak(release: string, { target }: Upgrade): Severity {
  return isAfter(release, target) ? 'warning' : 'blocker';
}

/** A tenant that lags has further to go than the operator that owns the CRDs. */
export function upgradeOfOperator(
  operator: OperatorDeployment,
  { installation, installed, target }: InstallationSubject,
): Upgrade {
  return {
    installed: operator === installation.operators[0] ? installed : (imageRelease(operator) ?? installed),
    target,
  };
}
