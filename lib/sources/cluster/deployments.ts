import type { OperatorDeployment } from '../../model/installation';
import type { Gap, Resource } from '../../model/inventory';
import { DEPLOYMENTS, isOperatorDeployment, readDeployment } from '../../operators/aso/cluster/deployment';
import { isAsoV1Deployment } from '../../operators/aso/cluster/detection';
import { DEPLOYMENT_NAME, LABELS } from '../../operators/aso/keys';
import { uniqueBy } from '../../model/util/collections';
import type { JsonObject } from '../../model/util/json';
import { isRefusal, unreadGap, type ApiError } from './api-error';
import type { ApiClient } from './client';
import { anyObject, collectionPath, type ListRequest, type ListResult } from './list';

const PAGE_SIZE = 100;

const SELECTORS: Record<string, string>[] = [
  { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` },
  { labelSelector: `${LABELS.name}=azure-service-operator` },
];

/** A failure comes before a refusal, which may be harmless. */
export function gravestError(results: ListResult<unknown>[]): ApiError | null {
  const errors = results.flatMap(({ error }) => error ?? []);
  return errors.find((error) => !isRefusal(error)) ?? errors[0] ?? null;
}

/** Across the cluster or, failing that, in the likely namespaces. */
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
  return { rows: results.flatMap((result) => result.rows), error: gravestError([everywhere, ...results]) };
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
  const toRow = (object: JsonObject): OperatorDeployment[] =>
    isOperatorDeployment(object) ? [readDeployment(object)] : [];
  const search = (query?: Record<string, string>): Promise<ListResult<OperatorDeployment[]>> =>
    searchDeployments(client, { query, toRow }, likelyNamespaces);
  const results = await Promise.all(SELECTORS.map(search));
  const found = (): OperatorDeployment[] => results.flatMap(({ rows }) => rows.flat());
  // A cluster can have thousands, so all are read only as the last resort.
  if (found().every(isAsoV1Deployment)) results.push(await search());
  return {
    deployments: uniqueBy(found(), ({ namespace, name }) => `${namespace}/${name}`),
    deploymentsError: gravestError(results),
  };
}

/** A refused search is harmless only where it hides neither the only Deployment nor a tenant's. */
export function unseenOperatorGaps(
  { deployments, deploymentsError }: FoundDeployments,
  resources: Resource[],
): Gap[] {
  if (!deploymentsError) return [];
  const seen = new Set(deployments.map(({ namespace }) => namespace));
  const hasUnseenTenant = resources.some(
    ({ lifecycle: { operatorNamespace } }) => operatorNamespace && !seen.has(operatorNamespace),
  );
  return !isRefusal(deploymentsError) || seen.size === 0 || hasUnseenTenant
    ? [unreadGap(deploymentsError, DEPLOYMENTS, "An operator's flags and settings were not checked")]
    : [];
}
