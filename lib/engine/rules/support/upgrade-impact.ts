import { covers, isAfter } from '../../../model/release';
import type { Rejection } from '../../../model/inventory';
import type { Upgrade } from '../../operator';
import { mayBeAhead } from './timing';

/**
 * What a rejection means for one upgrade.
 * - `breaks`: a release on the way causes it, and the target has it.
 * - `breaks-later`: it begins after the target.
 * - `breaks-on-the-way`: it begins and ends between the two.
 * - `already-invalid`: the target has it, and no upgrade is to blame.
 * - `needs-upgrade`: the installed release has it, and the target does not.
 */
export type Standing =
  'breaks' | 'breaks-later' | 'breaks-on-the-way' | 'already-invalid' | 'needs-upgrade' | null;

export function standingOf(rejection: Rejection, { installed, target }: Upgrade): Standing {
  const isRejectedNow = installed !== null && covers(rejection, installed);
  const isAhead = rejection.acceptedBefore && mayBeAhead(rejection.from, { installed });
  if (covers(rejection, target)) return isAhead ? 'breaks' : 'already-invalid';
  if (isRejectedNow) return isAfter(target, installed) ? 'needs-upgrade' : null;
  if (!isAhead) return null;
  if (isAfter(rejection.from, target)) return 'breaks-later';
  return installed === null ? null : 'breaks-on-the-way';
}
