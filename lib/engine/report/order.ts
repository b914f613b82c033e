import { compareReleases } from '../../model/release';
import { compareText } from '../../model/util/collections';
import type { Finding, ReportResource, Severity } from '../../model/report';

export const SEVERITIES = ['blocker', 'warning', 'info'] as const satisfies Severity[];

/** The worst first, then the one that bites soonest. */
export function compareFindings(left: Finding, right: Finding): number {
  return (
    SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity) ||
    compareReleases(left.release ?? 'v0.0.0', right.release ?? 'v0.0.0')
  );
}

type Named = Pick<ReportResource, 'id' | 'kind' | 'namespace' | 'name'>;

export function compareResources(left: Named, right: Named): number {
  return (
    compareText(left.namespace ?? '', right.namespace ?? '') ||
    compareText(left.kind, right.kind) ||
    compareText(left.name, right.name) ||
    compareText(left.id, right.id)
  );
}
