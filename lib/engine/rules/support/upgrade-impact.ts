import { covers, isAfter, mayBeAhead, type Upgrade } from '../../../model/release';
import type { ValidationError } from '../../../model/resource';

/**
 * What a validation error means for one upgrade.
 * - `breaks`: a release on the way causes it, and the target has it.
 * - `breaks-later`: it begins after the target.
 * - `breaks-on-the-way`: it begins and ends between the two.
 * - `already-invalid`: the target has it, and no upgrade is to blame.
 * - `needs-upgrade`: the installed release has it, and the target does not.
 */
export type UpgradeImpact =
  'breaks' | 'breaks-later' | 'breaks-on-the-way' | 'already-invalid' | 'needs-upgrade' | null;

export function upgradeImpactOf(error: ValidationError, { installed, target }: Upgrade): UpgradeImpact {
  const isRejectedNow = installed !== null && covers(error, installed);
  const isAhead = error.acceptedBefore && mayBeAhead(error.from, { installed });
  if (covers(error, target)) return isAhead ? 'breaks' : 'already-invalid';
  if (isRejectedNow) return isAfter(target, installed) ? 'needs-upgrade' : null;
  if (!isAhead) return null;
  if (isAfter(error.from, target)) return 'breaks-later';
  return installed === null ? null : 'breaks-on-the-way';
}
