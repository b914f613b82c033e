import type { OperatorDeployment } from '../../inventory/installation';
import type { Gap, Resource } from '../../inventory/types';
import { readDeployment } from '../../operators/aso/deployment';
import { DEPLOYMENT_NAME } from '../../operators/aso/keys';
import type { JsonObject } from '../../shared/json';
import { unreadGap, type ApiError } from './api-error';
import type { ApiClient } from './client';
import { anyObject, collectionPath, type ListRequest, type ListResult } from './list';

const PAGE_SIZE = 100;

/** Across the cluster or, failing that, in the likely namespaces. The error is then the first attempt's. */
export async function searchDeployments<Row>(
  client: ApiClient,
  search: Pick<ListRequest<JsonObject, Row>, 'query' | 'toRow'>,
  likelyNamespaces: string[],
): Promise<ListResult<Row>> {
  const listIn = (namespace: string | null): Promise<ListResult<Row>> =>
    client.list({
      path: collectionPath('apps/v1', 'deployments', namespace),
      pageSize: PAGE_SIZE,
      item: anyObject,
      ...search,
    });
  const everywhere = await listIn(null);
  if (!everywhere.error) return everywhere;
  const results = await Promise.all([...new Set(likelyNamespaces)].map(listIn));
  return { rows: results.flatMap((result) => result.rows), error: everywhere.error };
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
  const search = { query: { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` }, toRow: readDeployment };
  const { rows, error } = await searchDeployments(client, search, likelyNamespaces);
  return { deployments: rows, deploymentsError: error };
}

/** That there is no Deployment is no gap. That one could not be looked for is: the only one, or a tenant's. */
export function unseenOperatorGaps(
  { deployments, deploymentsError }: FoundDeployments,
  resources: Resource[],
): Gap[] {
  if (!deploymentsError) return [];
  const seen = new Set(deployments.map(({ namespace }) => namespace));
  const hasUnseenTenant = resources.some(
    ({ lifecycle: { operatorNamespace } }) => operatorNamespace && !seen.has(operatorNamespace),
  );
  return seen.size === 0 || hasUnseenTenant
    ? [unreadGap(deploymentsError, 'deployments.apps', "An operator's flags and settings were not checked")]
    : [];
}
