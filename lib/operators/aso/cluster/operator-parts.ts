import type { Gap } from '../../../model/inventory';
import { uniqueBy } from '../../../model/util/collections';
import type { Crd } from '../../../sources/cluster/kinds';
import type { ApiClient } from '../../../sources/cluster/list';
import type { AsoInstallation } from '../installation';
import { USUAL_NAMESPACES } from '../keys';
import { findDeployments, type FoundDeployments } from './find-deployments';
import { readAdmissionBundle, readWebhookServices } from './webhooks';

interface OperatorParts extends Pick<AsoInstallation, 'webhookServices' | 'caBundleLength'> {
  found: FoundDeployments;
  gaps: Gap[];
}

/** What runs the operator: its Deployments and its webhooks. */
export async function readOperatorParts(
  client: ApiClient,
  crds: Crd[],
  namespaces: string[],
): Promise<OperatorParts> {
  const serviceNames = uniqueBy(
    crds.flatMap(({ webhookService }) => webhookService ?? []),
    ({ namespace, name }) => `${namespace}/${name}`,
  );
  const likely = [...serviceNames.map(({ namespace }) => namespace), ...USUAL_NAMESPACES, ...namespaces];
  const [found, bundle] = await Promise.all([findDeployments(client, likely), readAdmissionBundle(client)]);
  const webhooks = await readWebhookServices(
    client,
    serviceNames,
    found.deployments.map(({ name }) => name),
  );
  return {
    found,
    webhookServices: webhooks.services,
    caBundleLength: Math.max(bundle.length, ...crds.map(({ caBundleLength }) => caBundleLength)),
    gaps: [...webhooks.gaps, ...bundle.gaps],
  };
}
