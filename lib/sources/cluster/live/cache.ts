import { ApiError } from '../api-error';
import type { HttpClient } from '../client';
import type { ApiClient, ListResult } from '../list';
import { isDefinite, type Lag } from './failures';
import { createFeed, type Feed } from './feed';
import { listOrigin, valueOrigin, type Origin } from './origins';
import type { Surroundings } from './state';

const STOPPED = new ApiError('it is no longer followed', null);

/** One scan's view of the cache. */
export interface Pass {
  client: ApiClient;
  /** Whether the server has answered everything that the scan asked. */
  isAnswered: () => boolean;
  /** Stops whatever the scan did not ask for. */
  dropTheRest: () => void;
}

export interface ClusterCache {
  beginPass: () => Pass;
  lags: () => Lag[];
  isPolled: () => boolean;
  /** Throws an ApiError unless the API server can still list objects. Its watches stay open when it cannot. */
  probe: (signal: AbortSignal) => Promise<void>;
  /** Nothing is sent until `resume`, so that an outage costs one retry and not one for each kind. */
  halt: (cause?: ApiError) => void;
  resume: () => void;
  reload: () => Promise<unknown>;
}

/** Serves lists and GETs from memory, and begins to follow each when it is first asked for. */
export function createCache(client: HttpClient, surroundings: Surroundings): ClusterCache {
  const feeds = new Map<string, Feed<unknown>>();
  const shapeIds = new WeakMap<object, number>();
  let shapeCount = 0;
  let haltedBy: ApiError | null = null;

  function beginPass(): Pass {
    const asked = new Set<string>();
    function read<Row>(identity: unknown[], origin: () => Origin<Row>): Promise<ListResult<Row>> {
      const key = JSON.stringify(identity);
      asked.add(key);
      const known = feeds.get(key) as Feed<Row> | undefined;
      if (known) return known.read();
      const feed = createFeed(origin(), surroundings);
      feeds.set(key, feed);
      if (haltedBy) feed.halt(haltedBy);
      else void feed.start();
      return feed.read();
    }
    // Two callers may read one path into different things, so how they read it is part of the key.
    const cached: ApiClient = {
      list: (request) =>
        read([request.path, request.query, request.revision, String(request.toRow)], () =>
          listOrigin(client, request, surroundings.timing),
        ),
      async get<Body>(...[path, shape, query]: Parameters<typeof client.get<Body>>) {
        if (!shapeIds.has(shape)) shapeIds.set(shape, shapeCount++);
        const { rows, error } = await read([path, query, shapeIds.get(shape)], () =>
          valueOrigin(client, path, shape, query),
        );
        if (error) throw error;
        return rows[0] as Body;
      },
      subject: client.subject,
    };
    return {
      client: cached,
      isAnswered: () => [...asked].every((key) => feeds.get(key)?.state.hasAnswer),
      dropTheRest() {
        for (const [key, feed] of feeds) if (!asked.has(key) && feeds.delete(key)) feed.halt(STOPPED);
      },
    };
  }

  const all = (): Feed<unknown>[] => [...feeds.values()];
  const reload = (): Promise<unknown> => Promise.all(haltedBy ? [] : all().map((feed) => feed.start()));

  let failedProbes = 0;
  async function probe(signal: AbortSignal): Promise<void> {
    const probes = all()
      .flatMap((feed) => feed.probe() ?? [])
      .sort((left, right) => left.size - right.size);
    const error = await probes[failedProbes % probes.length]?.ask(signal);
    if (!error) return;
    // The fault may be that kind's alone, so the next probe takes another.
    failedProbes += 1;
    if (!isDefinite(error))
      throw new ApiError(`the API server is up, but cannot list objects (${error.message})`, error.status);
  }

  return {
    beginPass,
    probe,
    reload,
    lags: () => all().flatMap(({ state }) => state.lag ?? []),
    isPolled: () => all().some(({ state }) => state.isPolled),
    halt(cause = STOPPED) {
      haltedBy = cause;
      for (const feed of all()) feed.halt(cause);
    },
    resume() {
      if (!haltedBy) return;
      haltedBy = null;
      void reload();
    },
  };
}
