import type { Gap } from '../../../model/inventory';
import type { Resource } from '../../../model/resource';
import { uniqueBy } from '../../../model/util/collections';
import type { JsonObject } from '../../../model/util/json';
import { isRefusal, unreadGap } from '../../../sources/cluster/api-error';
import { gravestError, searchDeployments } from '../../../sources/cluster/deployments';
import type { ApiClient, ListResult } from '../../../sources/cluster/list';
import { asoDetailsOf } from '../details';
import { DEPLOYMENT_NAME, LABELS } from '../keys';
import { DEPLOYMENTS, isOperatorDeployment, readDeployment } from './deployment';
import { isAsoV1Deployment } from './detection';
import type { OperatorDeployment } from './types';

const SELECTORS: Record<string, string>[] = [
  { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` },
  { labelSelector: `${LABELS.name}=azure-service-operator` },
];

type Found = ListResult<OperatorDeployment>;

/** The operator's Deployments that this user may see. */
export async function findDeployments(client: ApiClient, likelyNamespaces: string[]): Promise<Found> {
  const toRow = (object: JsonObject): OperatorDeployment[] =>
    isOperatorDeployment(object) ? [readDeployment(object)] : [];
  const search = (query?: Record<string, string>): Promise<ListResult<OperatorDeployment[]>> =>
    searchDeployments(client, { query, toRow }, likelyNamespaces);
  const results = await Promise.all(SELECTORS.map(search));
  const found = (): OperatorDeployment[] => results.flatMap(({ rows }) => rows.flat());
  // A cluster can have thousands, so all are read only as the last resort.
  if (found().every(isAsoV1Deployment)) results.push(await search());
  return {
    rows: uniqueBy(found(), ({ namespace, name }) => `${namespace}/${name}`),
    error: gravestError(results),
  };
}

/** A refused search is harmless only where it hides neither the only Deployment nor a tenant's. */
export function unseenOperatorGaps({ rows, error }: Found, resources: Resource[]): Gap[] {
  if (!error) return [];
  const seen = new Set(rows.map(({ namespace }) => namespace));
  const hasUnseenTenant = resources.some((resource) => {
    const { operatorNamespace } = asoDetailsOf(resource);
    return operatorNamespace && !seen.has(operatorNamespace);
  });
  return !isRefusal(error) || seen.size === 0 || hasUnseenTenant
    ? [unreadGap(error, DEPLOYMENTS, "An operator's flags and settings were not checked")]
    : [];
}
