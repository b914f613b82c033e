import pLimit from 'p-limit';
import * as z from 'zod';
import { ApiError } from './api-error';
import { createClient, MAX_CONCURRENT_REQUESTS } from './client';
import type { Connection } from './connection';

const PATH = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
const ANSWER_LIMIT_MS = 5000;
const TICK_MS = 100;

const reviewShape = z.object({ status: z.object({ allowed: z.boolean() }) });

/** A null namespace stands for all of them. */
export interface Collection {
  group: string;
  resource: string;
  namespace: string | null;
}

/** Rejects where the cluster gives no answer, and without asking if `unwanted` is aborted before its turn. */
export type MayList = (
  who: { name: string; groups: string[]; oid?: string },
  what: Collection,
  unwanted?: AbortSignal,
) => Promise<boolean>;

/** Counts ticks and not the clock, since the cluster is not to blame for the seconds in which this process builds a tree. */
function startTimeLimit(): { signal: AbortSignal; stop: () => void } {
  const expiry = new AbortController();
  let leftMs = ANSWER_LIMIT_MS;
  const ticker = setInterval(() => {
    leftMs -= TICK_MS;
    if (leftMs === 0) expiry.abort(new DOMException('No answer in time', 'TimeoutError'));
  }, TICK_MS).unref();
  return { signal: expiry.signal, stop: () => clearInterval(ticker) };
}

/** The one request that is no GET. The API server answers it, and stores nothing. */
export function createAccessReviewer(connection: Connection): MayList {
  const client = createClient(connection);
  const limit = pLimit(MAX_CONCURRENT_REQUESTS);
  let isSilent = false;
  let probe: Promise<unknown> | undefined;

  const ask: MayList = async ({ name, groups, oid }, { group, resource, namespace }) => {
    const review = {
      apiVersion: 'authorization.k8s.io/v1',
      kind: 'SubjectAccessReview',
      spec: {
        user: name,
        // The API server gives this group to everyone whom it signs in itself.
        groups: [...groups, 'system:authenticated'],
        // AKS's Azure RBAC allows nothing without it.
        ...(oid !== undefined && { extra: { oid: [oid] } }),
        resourceAttributes: { verb: 'list', group, resource, namespace: namespace ?? '' },
      },
    };
    const { signal, stop } = startTimeLimit();
    const answer = client.post(PATH, review, signal).catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 401) client.forgetCredentials();
      throw error;
    });
    const body = await answer.finally(() => {
      stop();
      isSilent = signal.aborted;
    });
    return reviewShape.parse(body).status.allowed;
  };

  return (who, what, unwanted) =>
    limit(() => {
      unwanted?.throwIfAborted();
      if (!isSilent) return ask(who, what);
      // Nobody waits for a cluster that has fallen silent, since that would hold up the rest of a fleet.
      probe ??= ask(who, what)
        .catch(() => false)
        .then(() => (probe = undefined));
      throw new Error('The cluster does not answer');
    });
}
