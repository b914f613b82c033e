import { z } from 'zod';
import type { OperatorDeployment } from '../../operators/aso/detection';
import { CONTAINER_NAME, DEPLOYMENT_NAME } from '../../operators/aso/keys';
import type { ApiClient } from './client';
import { collectionPath, listAll, type ListResult } from './list';

const PAGE_SIZE = 100;

const containers = z.array(z.object({ name: z.string(), image: z.string().optional() }));

const deploymentShape = z.object({
  metadata: z.object({ namespace: z.string(), labels: z.record(z.string(), z.string()).default({}) }),
  spec: z.object({ template: z.object({ spec: z.object({ containers }) }) }),
});

function listIn(client: ApiClient, namespace: string | null): Promise<ListResult<OperatorDeployment>> {
  return listAll(client, {
    path: collectionPath('apps/v1', 'deployments', namespace),
    pageSize: PAGE_SIZE,
    query: { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` },
    item: deploymentShape,
    toRow: ({ metadata, spec }) => ({
      ...metadata,
      image: spec.template.spec.containers.find(({ name }) => name === CONTAINER_NAME)?.image ?? null,
    }),
  });
}

/** The operator's Deployments that this user may see. Seeing none is no gap, since the CRDs name the release too. */
export async function findDeployments(
  client: ApiClient,
  likelyNamespaces: string[],
): Promise<OperatorDeployment[]> {
  const everywhere = await listIn(client, null);
  if (!everywhere.error) return everywhere.rows;
  const results = await Promise.all(
    [...new Set(likelyNamespaces)].map((namespace) => listIn(client, namespace)),
  );
  return results.flatMap(({ rows }) => rows);
}
