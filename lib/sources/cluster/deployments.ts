import type { JsonObject } from '../../model/util/json';
import { isRefusal, type ApiError } from './api-error';
import { anyObject, collectionPath, type ApiClient, type ListRequest, type ListResult } from './list';

const PAGE_SIZE = 100;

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
