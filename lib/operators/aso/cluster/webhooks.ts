import * as z from 'zod';
import type { Gap } from '../../../model/inventory';
import { EACH_ITEM, valuesAt } from '../../../model/util/field-path';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { asApiError, failureGaps, unreadGap } from '../../../sources/cluster/api-error';
import { anyObject, collectionPath, type ApiClient } from '../../../sources/cluster/list';
import { DEPLOYMENT_NAME, MUTATING_WEBHOOKS } from '../keys';
import type { WebhookService } from './types';

const NOT_FOUND = 404;
const PAGE_SIZE = 100;
// Kubernetes cuts the rest off to make a pod's name.
const POD_PREFIX_LENGTH = 58;

export const SERVICE_TROUBLES = {
  missing: 'does not exist',
  'no-endpoints': 'has no ready endpoint',
  'foreign-endpoints': "also leads to a pod that is not ASO's",
};

type ServiceName = Pick<WebhookService, 'name' | 'namespace'>;

const serviceShape = z.object({ spec: z.object({ type: z.string().optional() }).optional() });

async function readyEndpoints(client: ApiClient, { name, namespace }: ServiceName): Promise<JsonObject[]> {
  const { rows, error } = await client.list({
    path: collectionPath('discovery.k8s.io/v1', 'endpointslices', namespace),
    pageSize: PAGE_SIZE,
    query: { labelSelector: `kubernetes.io/service-name=${name}` },
    item: anyObject,
    toRow: (slice) => valuesAt(slice, ['endpoints', EACH_ITEM]).map(asObject),
  });
  if (error) throw error;
  // A missing condition means ready.
  return rows.flat().filter(({ conditions }) => asObject(conditions).ready !== false);
}

async function stateOf(
  client: ApiClient,
  service: ServiceName,
  deployments: { name: string }[],
): Promise<WebhookService['state']> {
  const [namespace, name] = [service.namespace, service.name].map(encodeURIComponent);
  const path = `/api/v1/namespaces/${namespace}/services/${name}`;
  const found = await client.get(path, serviceShape).catch((error: unknown) => {
    if (asApiError(error).status !== NOT_FOUND) throw error;
  });
  if (!found) return 'missing';
  if (found.spec?.type === 'ExternalName') return 'ready';

  const pods = (await readyEndpoints(client, service)).map(({ targetRef }) =>
    asText(asObject(targetRef).name),
  );
  if (pods.length === 0) return 'no-endpoints';
  const isOwn = (pod: string): boolean =>
    [{ name: DEPLOYMENT_NAME }, ...deployments].some((own) =>
      pod.startsWith(own.name.slice(0, POD_PREFIX_LENGTH)),
    );
  return pods.some((pod) => pod !== null && !isOwn(pod)) ? 'foreign-endpoints' : 'ready';
}

export async function readWebhookServices(
  client: ApiClient,
  names: ServiceName[],
  deployments: { name: string }[],
): Promise<{ services: WebhookService[]; gaps: Gap[] }> {
  const services: WebhookService[] = [];
  const gaps: Gap[] = [];
  for (const service of names) {
    try {
      services.push({ ...service, state: await stateOf(client, service, deployments) });
    } catch (error) {
      const subject = `Service ${service.namespace}/${service.name}`;
      gaps.push(
        unreadGap(asApiError(error), subject, 'The webhook Service and its EndpointSlices were not checked'),
      );
    }
  }
  return { services, gaps };
}

const configurationShape = z.object({
  webhooks: z.array(z.object({ clientConfig: z.object({ caBundle: z.string().default('') }) })).default([]),
});

/** Zero where it is absent or forbidden, which withholds no `ready`: the CRDs carry the same bundle. */
export async function readAdmissionBundle(client: ApiClient): Promise<{ length: number; gaps: Gap[] }> {
  const path = collectionPath('admissionregistration.k8s.io/v1', 'mutatingwebhookconfigurations', null);
  try {
    const { webhooks } = await client.get(`${path}/${MUTATING_WEBHOOKS}`, configurationShape);
    return { length: webhooks[0]?.clientConfig.caBundle.length ?? 0, gaps: [] };
  } catch (error) {
    const subject = `MutatingWebhookConfiguration ${MUTATING_WEBHOOKS}`;
    return { length: 0, gaps: failureGaps(asApiError(error), subject, 'Its CA bundle was not checked') };
  }
}
