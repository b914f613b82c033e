import type { OperatorDeployment } from '../../inventory/installation';
import type { Gap, Resource } from '../../inventory/types';
import { readDeployment } from '../../operators/aso/deployment';
import { DEPLOYMENT_NAME } from '../../operators/aso/keys';
import { unreadGap, type ApiError } from './api-error';
import type { ApiClient } from './client';
import { anyObject, collectionPath, listAll, type ListResult } from './list';

const PAGE_SIZE = 100;

function listIn(client: ApiClient, namespace: string | null): Promise<ListResult<OperatorDeployment>> {
  return listAll(client, {
    path: collectionPath('apps/v1', 'deployments', namespace),
    pageSize: PAGE_SIZE,
    query: { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` },
    item: anyObject,
    toRow: readDeployment,
  });
}

export interface FoundDeployments {
  deployments: OperatorDeployment[];
  /** Why they could not be listed across the cluster, if so. */
  deploymentsError: ApiError | null;
}

/** The operator's Deployments that this user may see. */
export async function findDeployments(
  client: ApiClient,
  likelyNamespaces: string[],
): Promise<FoundDeployments> {
  const { rows, error } = await listIn(client, null);
  if (!error) return { deployments: rows, deploymentsError: null };
  const results = await Promise.all(
    [...new Set(likelyNamespaces)].map((namespace) => listIn(client, namespace)),
  );
  return { deployments: results.flatMap((result) => result.rows), deploymentsError: error };
}

/** That there is no Deployment is no gap. That one could not be looked for is: the only one, or a tenant's. */
export function unseenOperatorGaps(
  { deployments, deploymentsError }: FoundDeployments,
  resources: Resource[],
): Gap[] {
  const seen = new Set(deployments.map(({ namespace }) => namespace));
  const hasUnseenTenant = resources.some(
    ({ lifecycle: { operatorNamespace } }) => operatorNamespace && !seen.has(operatorNamespace),
  );
  return deploymentsError && (seen.size === 0 || hasUnseenTenant)
    ? [unreadGap(deploymentsError, 'deployments.apps', "An operator's flags and settings were not checked")]
    : [];
}
