import type { Cascade, Unseen } from '../../model/cascade';
import { kindKey } from '../../model/group-kind';
import type { ReportCascade } from '../../model/report';
import { count, listSome } from '../../model/util/words';

const KINDS_SHOWN = 5;

const UNSEEN: Record<Unseen, string> = {
  cluster: 'the cluster may hold objects that were not read',
  'other-namespaces': 'not every namespace was read',
  'resource-group': 'deleting a resource group deletes all that is in it, whether ASO manages it or not',
};

export function toReportCascade({ members, unread, unseen }: Cascade): ReportCascade {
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
    unseen,
  };
}

/** Completes "Deleting it …". */
export function describeCascade({ resources, unread, unseen }: ReportCascade): string {
  const collected = resources.filter((resource) => resource.collected);
  const exports = collected.flatMap((resource) => resource.exports);
  const lost = resources.filter(({ azure }) => azure === 'deleted' || azure === 'with-parent');
  const doubts = [
    ...(unread.length > 0 ? [`${listSome(unread, KINDS_SHOWN)} could not be listed`] : []),
    ...unseen.map((place) => UNSEEN[place]),
  ];
  const more = doubts.length > 0 ? `, and perhaps more, since ${doubts.join(', and ')}` : '';
  const written = (['Secret', 'ConfigMap'] as const).flatMap((kind) => {
    const { length } = exports.filter((exported) => exported.kind === kind);
    return length > 0 ? count(length, kind) : [];
  });
  const inCluster = [count(collected.length, 'object'), ...written]
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' and ');
  return `deletes ${inCluster} in the cluster, and ${lost.length > 0 ? count(lost.length, 'resource') : 'nothing'} in Azure${more}`;
}
