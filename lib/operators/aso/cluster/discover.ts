import { unknownKindGap } from '../../../engine/coverage';
import { crdName } from '../../../model/group-kind';
import { ASO_V1_GROUP } from '../../../model/keys';
import { uniqueBy } from '../../../model/util/collections';
import type { Operator } from '../../operator';
import { isCapzHost } from '../conventions';
import { describeInstallation } from '../installation';
import { OPERATOR_NAME, USUAL_NAMESPACES } from '../keys';
import { belongsToAso, notInstalledGap } from './detection';
import { findDeployments, unseenOperatorGaps } from './find-deployments';
import { readManagingObjects } from './managing-objects';
import { absentNamespaceGaps, readNamespaces } from './namespaces';
import { readAdmissionBundle, readWebhookServices } from './webhooks';

export const discover: Operator['discover'] = async (discovery) => {
  const { client, catalogue, namespaces, teamLabel, kinds, everyCrd, readObjects } = discovery;
  const asoKinds = kinds.filter((kind) => !isCapzHost(kind));
  const leftovers = everyCrd?.filter(({ group }) => group === ASO_V1_GROUP).map(crdName) ?? [];
  if (asoKinds.length === 0) return { gaps: [notInstalledGap(leftovers.length > 0)] };

  const crds = everyCrd?.filter((crd) => belongsToAso(crd, catalogue)) ?? [];
  const services = uniqueBy(
    crds.flatMap(({ webhookService }) => webhookService ?? []),
    ({ namespace, name }) => `${namespace}/${name}`,
  );
  const likely = [...services.map(({ namespace }) => namespace), ...USUAL_NAMESPACES, ...(namespaces ?? [])];
  const search = findDeployments(client, likely);
  const [found, webhooks, bundle, namespacesRead, { resources, lists, unread, gaps }] = await Promise.all([
    search,
    search.then(({ rows }) => readWebhookServices(client, services, rows)),
    readAdmissionBundle(client),
    readNamespaces(client, namespaces, teamLabel),
    readObjects(),
  ]);
  const managedBy = await readManagingObjects(client, lists, found.rows, everyCrd ?? []);
  return {
    installations: {
      [OPERATOR_NAME]: describeInstallation({
        deployments: found.rows,
        identities: crds,
        resources,
        crds: everyCrd && crds,
        webhookServices: webhooks.services,
        caBundleLength: Math.max(bundle.length, ...crds.map(({ caBundleLength }) => caBundleLength)),
        leftovers,
        namespacePolicies: namespacesRead.policies,
        ...(managedBy.unseen > 0 && { unseenDeployers: managedBy.unseen }),
      }),
    },
    resources,
    managingObjects: managedBy.objects,
    ...(teamLabel && { teams: { label: teamLabel, namespaces: namespacesRead.teams } }),
    unread,
    gaps: [
      ...unseenOperatorGaps(found, resources),
      ...webhooks.gaps,
      ...bundle.gaps,
      ...namespacesRead.gaps,
      ...managedBy.gaps,
      ...gaps,
      ...asoKinds.filter((kind) => !catalogue.kind(kind)).map((kind) => unknownKindGap(crdName(kind))),
      ...(namespaces ? absentNamespaceGaps(namespaces, namespacesRead, [...resources, ...unread]) : []),
    ],
  };
};
