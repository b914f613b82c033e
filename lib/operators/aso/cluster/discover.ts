import { unknownKindGap } from '../../../engine/coverage';
import { crdName } from '../../../model/group-kind';
import { ASO_V1_GROUP } from '../../../model/keys';
import type { Operator } from '../../operator';
import { isCapzHost } from '../conventions';
import { describeInstallation } from '../installation';
import { OPERATOR_NAME } from '../keys';
import { belongsToAso, notInstalledGap } from './detection';
import { unseenOperatorGaps } from './find-deployments';
import { readManagingObjects } from './managing-objects';
import { absentNamespaceGaps, readNamespaces } from './namespaces';
import { readOperatorParts } from './operator-parts';

export const discover: Operator['discover'] = async ({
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
  const managedBy = await readManagingObjects(client, lists, found.deployments, everyCrd ?? []);
  return {
    installations: {
      [OPERATOR_NAME]: describeInstallation({
        ...webhooks,
        deployments: found.deployments,
        identities: crds ?? [],
        resources,
        crds,
        leftovers,
        namespacePolicies: namespacesRead.policies,
      }),
    },
    resources,
    managingObjects: managedBy.objects,
    unread,
    gaps: [
      ...unseenOperatorGaps(found, resources),
      ...webhookGaps,
      ...namespacesRead.gaps,
      ...managedBy.gaps,
      ...gaps,
      ...asoKinds.filter((kind) => !catalogue.kind(kind)).map((kind) => unknownKindGap(crdName(kind))),
      ...absentNamespaceGaps(namespaces ?? [], namespacesRead, [...resources, ...unread]),
    ],
  };
};
