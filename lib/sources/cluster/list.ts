import * as z from 'zod';
import { isObject, type JsonObject } from '../../model/util/json';
import { asApiError, type ApiError } from './api-error';

const GONE = 410;

export const anyObject = z.custom<JsonObject>(isObject);

export interface ListRequest<Item, Row> {
  path: string;
  pageSize: number;
  query?: Record<string, string>;
  item: z.ZodType<Item>;
  /** Runs page by page, so that only what it keeps stays in memory. */
  toRow: (item: Item) => Row;
  /** A cache keeps rows. This must change with whatever `toRow` depends on besides the item, path and query. */
  revision?: string;
}

export interface ListResult<Row> {
  /** What was read, even when the list then failed. */
  rows: Row[];
  error: ApiError | null;
  /** Where a watch can take over. */
  resourceVersion?: string;
}

async function readPages<Item, Row>(
  client: ApiClient,
  request: ListRequest<Item, Row>,
): Promise<ListResult<Row>> {
  const pageShape = z.object({
    metadata: z.object({ continue: z.string().optional(), resourceVersion: z.string().optional() }),
    items: z.array(request.item),
  });
  const rows: Row[] = [];
  let next: string | undefined;
  let resourceVersion: string | undefined;
  try {
    do {
      const query = { ...request.query, limit: String(request.pageSize), ...(next && { continue: next }) };
      const page = await client.get(request.path, pageShape, query);
      for (const item of page.items) rows.push(request.toRow(item));
      next = page.metadata.continue;
      resourceVersion = page.metadata.resourceVersion;
    } while (next);
    return { rows, error: null, resourceVersion };
  } catch (error) {
    return { rows, error: asApiError(error) };
  }
}

export async function listPages<Item, Row>(
  client: ApiClient,
  request: ListRequest<Item, Row>,
): Promise<ListResult<Row>> {
  const result = await readPages(client, request);
  // The token for the next page expires when etcd compacts.
  return result.error?.status === GONE ? readPages(client, request) : result;
}

export function collectionPath(apiVersion: string, plural: string, namespace: string | null): string {
  return `/apis/${apiVersion}${namespace === null ? '' : `/namespaces/${encodeURIComponent(namespace)}`}/${plural}`;
}

export type Query = Record<string, string>;

/** What a scan reads through: the API server itself, or a cache of it. */
export interface ApiClient {
  /** Throws an ApiError unless the answer is a success of the expected shape. */
  get: <Body>(path: string, shape: z.ZodType<Body>, query?: Query) => Promise<Body>;
  /** The rows may be shared with other scans: do not change them. */
  list: <Item, Row>(request: ListRequest<Item, Row>) => Promise<ListResult<Row>>;
  /** Whom the credentials name, once a request has been sent. */
  subject: () => string | null;
}
