import { isAfter } from '../../catalogue/release';
import type { Severity, Upgrade } from './rule';

export function isAhead(release: string, { installed }: Upgrade): boolean {
  return installed !== null && isAfter(release, installed);
}

export function crosses(release: string, upgrade: Upgrade): boolean {
  return isAhead(release, upgrade) && !isAfter(release, upgrade.target);
}

/** For what certainly breaks in a release. */
export function severityOfBreak(release: string, { target }: Upgrade): Severity {
  return isAfter(release, target) ? 'warning' : 'blocker';
}
