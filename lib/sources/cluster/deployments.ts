import type { OperatorDeployment } from '../../inventory/installation';
import type { Gap } from '../../inventory/types';
import { readDeployment } from '../../operators/aso/deployment';
import { DEPLOYMENT_NAME } from '../../operators/aso/keys';
import type { ApiClient } from './client';
import { anyObject, collectionPath, listAll, type ListResult } from './list';
import { unreadGap } from './api-error';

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

/** The operator's Deployments that this user may see. That there is none is no gap; that none could be looked for is. */
export async function findDeployments(
  client: ApiClient,
  likelyNamespaces: string[],
): Promise<{ deployments: OperatorDeployment[]; gaps: Gap[] }> {
  const { rows, error } = await listIn(client, null);
  if (!error) return { deployments: rows, gaps: [] };
  const results = await Promise.all(
    [...new Set(likelyNamespaces)].map((namespace) => listIn(client, namespace)),
  );
  const deployments = results.flatMap((result) => result.rows);
  const gap = unreadGap(error, 'deployments.apps', "The operator's flags and settings were not checked");
  return { deployments, gaps: deployments.length > 0 ? [] : [gap] };
}
