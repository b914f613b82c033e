import { kindKey } from '../catalogue/format';
import type { Reach } from '../ownership/reach';
import { count, listSome } from '../shared/words';
import type { ReportReach } from './types';

const KINDS_SHOWN = 5;

export function toReportReach({ members, unread }: Reach): ReportReach {
  return {
    resources: members.map(
      ({ resource: { id, kind, namespace, name, lifecycle }, isCollected, policy, azure }) => ({
        id,
        kind,
        namespace,
        name,
        collected: isCollected,
        policy,
        azure,
        exports: isCollected ? lifecycle.exports : [],
      }),
    ),
    unread: unread.map(kindKey),
  };
}

/** Completes "Deleting it …". */
export function describeReach({ resources, unread }: ReportReach): string {
  const collected = resources.filter((resource) => resource.collected);
  const exports = collected.flatMap((resource) => resource.exports);
  const lost = resources.filter(({ azure }) => azure === 'deleted' || azure === 'with-parent');
  const more =
    unread.length > 0 ? `, and perhaps more, since ${listSome(unread, KINDS_SHOWN)} could not be listed` : '';
  return `takes ${count(collected.length, 'object')} and ${count(exports.length, 'export')} out of the cluster, and ${count(lost.length, 'resource')} out of Azure${more}`;
}
