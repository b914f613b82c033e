import type { Severity } from '../../../model/finding';
import { isAfter, type Upgrade } from '../../../model/release';

/** For what certainly breaks in a release. */
export function severityOfBreak(release: string, { target }: Upgrade): Severity {
  return isAfter(release, target) ? 'warning' : 'blocker';
}
