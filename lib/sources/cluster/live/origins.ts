import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { asApiError, shapeError, type ApiError } from '../api-error';
import type { HttpClient } from '../client';
import { anyObject, type ListRequest, type Query, type ListResult } from '../list';
import type { Entry } from './rows';
import type { Timing } from './timing';

export interface Watchable<Row> {
  open: (resourceVersion: string, signal: AbortSignal) => Promise<IncomingMessage>;
  toEntry: (object: JsonObject) => Entry<Row>;
}

/** Where a feed gets its rows. */
export interface Origin<Row> {
  load: (signal: AbortSignal) => Promise<ListResult<Entry<Row>>>;
  watch?: Watchable<Row>;
  /** Asks for one object, which the API server cannot give without etcd. Resolves to the failure, if any. */
  probe?: (signal: AbortSignal) => Promise<ApiError | null>;
}

export function keyOf(object: JsonObject): string {
  const { namespace, name } = asObject(object.metadata);
  return `${asText(namespace) ?? ''}/${asText(name) ?? ''}`;
}

export function listOrigin<Item, Row>(
  client: HttpClient,
  request: ListRequest<Item, Row>,
  { watchSeconds }: Timing,
): Origin<Row> {
  function toEntry(object: JsonObject): Entry<Row> {
    const item = request.item.safeParse(object);
    if (!item.success) throw shapeError();
    return [keyOf(object), request.toRow(item.data)];
  }
  function open(resourceVersion: string, signal: AbortSignal): Promise<IncomingMessage> {
    const timeoutSeconds = String(Math.round(watchSeconds * (1 + Math.random() / 2)));
    const query = {
      ...request.query,
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion,
      timeoutSeconds,
    };
    return client.openStream(request.path, query, signal);
  }
  const probe: Origin<Row>['probe'] = (signal) =>
    client
      .sending({ signal, isUrgent: true })
      .get(request.path, anyObject, { limit: '1' })
      .then(() => null, asApiError);
  return {
    // What a selector leaves out says nothing of the size of the whole.
    ...(!request.query && { probe }),
    load: (signal) => client.sending({ signal }).list({ ...request, item: anyObject, toRow: toEntry }),
    watch: { open, toEntry },
  };
}

/** A single GET, as a list of one row that cannot be watched. */
export function valueOrigin<Body>(
  client: HttpClient,
  path: string,
  shape: z.ZodType<Body>,
  query?: Query,
): Origin<Body> {
  return {
    async load(signal) {
      try {
        return { rows: [['', await client.sending({ signal }).get(path, shape, query)]], error: null };
      } catch (error) {
        return { rows: [], error: asApiError(error) };
      }
    },
  };
}
