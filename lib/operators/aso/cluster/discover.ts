import { unseenOperatorGaps } from '../../../sources/cluster/deployments';
import { readOperatorParts } from './operator-parts';
import { absentNamespaceGaps, readNamespaces } from './namespaces';
import { readProducers } from './producers';
import type { Operator } from '../../operator';
import { isCapzHost } from './capz-hosts';
import { belongsToAso, notInstalledGap } from './detection';
import { unknownKindGap } from '../../../engine/coverage';
import { describeInstallation } from '../installation';
import { ASO_V1_GROUP } from '../keys';
import { crdName } from '../../../catalogue/versions';

export const survey: Operator['survey'] = async ({
  client,
  catalogue,
  namespaces,
  kinds,
  everyCrd,
  readObjects,
}) => {
  const asoKinds = kinds.filter((kind) => !isCapzHost(kind));
  const leftovers = everyCrd?.filter(({ group }) => group === ASO_V1_GROUP).map(crdName) ?? [];
  if (asoKinds.length === 0) return { gaps: [notInstalledGap(leftovers.length > 0)] };

  const crds = everyCrd?.filter((crd) => belongsToAso(crd, catalogue)) ?? null;
  const [{ found, gaps: webhookGaps, ...webhooks }, namespacesRead, { resources, lists, unread, gaps }] =
    await Promise.all([
      readOperatorParts(client, crds ?? [], namespaces ?? []),
      readNamespaces(client, namespaces),
      readObjects(),
    ]);
  const producers = await readProducers(client, lists, found.deployments, everyCrd ?? []);
  return {
    installation: describeInstallation({
      ...webhooks,
      deployments: found.deployments,
      identities: crds ?? [],
      resources,
      crds,
      leftovers,
      namespacePolicies: namespacesRead.policies,
    }),
    resources,
    producerObjects: producers.objects,
    unread,
    gaps: [
      ...unseenOperatorGaps(found, resources),
      ...webhookGaps,
      ...namespacesRead.gaps,
      ...producers.gaps,
      ...gaps,
      ...asoKinds.filter((kind) => !catalogue.kind(kind)).map((kind) => unknownKindGap(crdName(kind))),
      ...absentNamespaceGaps(namespaces ?? [], namespacesRead, [...resources, ...unread]),
    ],
  };
};
