import * as z from 'zod';
import { isObject, type JsonObject } from '../../model/util/json';
import { asApiError, shapeError, type ApiError } from './api-error';
import type { OnItem } from './http';

const GONE = 410;

export const anyObject = z.custom<JsonObject>(isObject);

export interface ListRequest<Item, Row> {
  path: string;
  pageSize: number;
  query?: Record<string, string>;
  item: z.ZodType<Item>;
  /** Runs as each item arrives, so that only what it keeps stays in memory. An ApiError from it ends the list. */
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

type AskForPage = (path: string, query: Query, onItem: OnItem) => Promise<unknown>;

const pageShape = z.object({
  metadata: z.object({ continue: z.string().optional(), resourceVersion: z.string().optional() }),
  items: z.array(z.literal(0)),
});

/** Adds to `rows`, also what it has read before a failure. */
async function readPage<Item, Row>(
  ask: AskForPage,
  request: ListRequest<Item, Row>,
  next: string | undefined,
  rows: Row[],
): Promise<z.infer<typeof pageShape>['metadata']> {
  const query = { ...request.query, limit: String(request.pageSize), ...(next && { continue: next }) };
  const before = rows.length;
  // Kept from the client, which would take them for failures of the network.
  const thrown: unknown[] = [];
  const body = await ask(request.path, query, (object, index) => {
    try {
      const item = request.item.safeParse(object);
      if (!item.success) throw shapeError();
      // A page that was cut off is asked for again.
      if (index === 0) rows.length = before;
      rows.push(request.toRow(item.data));
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  });
  if (thrown.length > 0) throw thrown[0];
  const page = pageShape.safeParse(body).data;
  if (!page || rows.length < before + page.items.length) throw shapeError();
  rows.length = before + page.items.length;
  return page.metadata;
}

async function readPages<Item, Row>(
  ask: AskForPage,
  request: ListRequest<Item, Row>,
): Promise<ListResult<Row>> {
  const rows: Row[] = [];
  try {
    let page = await readPage(ask, request, undefined, rows);
    while (page.continue) page = await readPage(ask, request, page.continue, rows);
    return { rows, error: null, resourceVersion: page.resourceVersion };
  } catch (error) {
    return { rows, error: asApiError(error) };
  }
}

export async function listPages<Item, Row>(
  ask: AskForPage,
  request: ListRequest<Item, Row>,
): Promise<ListResult<Row>> {
  const result = await readPages(ask, request);
  // The token for the next page expires when etcd compacts.
  return result.error?.status === GONE ? readPages(ask, request) : result;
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
