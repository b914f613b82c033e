import type { Finding } from '../../model/finding';
import type { Gap } from '../../model/inventory';
import { keywordUnchecked } from '../rules/keyword-unchecked';

/** A keyword that was not checked withholds `ready`, until a waiver says that an API server has checked it. */
export function uncheckedKeywordGaps(findings: Finding[]): Gap[] {
  const paths = findings
    .filter(({ rule, waiver }) => rule === keywordUnchecked.id && !waiver)
    .map(({ path }) => path ?? '');
  return [...new Set(paths)].sort().map((path) => ({
    reason: 'unchecked-keyword',
    subject: path,
    message: `Only an API server can check the target's rule for this field. Run kubectl apply --dry-run=server against the target's CRDs, then waive the ${keywordUnchecked.id} findings.`,
  }));
}
