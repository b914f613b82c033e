import { Agent, type IncomingMessage } from 'node:http';
import type { RequestOptions } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { errorCode } from '../../model/util/user-error';
import { networkError, shapeError, statusError } from './api-error';
import type { Connection } from './connection';
import { resolveCredentials } from './credentials';
import { createDeadline, type Deadline } from './deadline';
import { readAnswer, sendRequest, type Answer, type OnItem } from './http';
import { listPages, type ApiClient, type Query } from './list';
import { subjectOf } from './subject';

export const MAX_CONCURRENT_REQUESTS = 12;

const MAX_ATTEMPTS = 6;
const MAX_RETRY_WAIT_SECONDS = 30;
const RECONNECT_WAIT_MS = 100;
// A kept-alive connection can be closed just as it is reused.
const CUT_CONNECTION = new Set(['ECONNRESET', 'EPIPE']);
// From sending a request to the last byte of its answer.
const FIRST_ANSWER_LIMIT_MS = 15_000;
// Longer than the 30 seconds that the API server gives a conversion webhook.
const ANSWER_LIMIT_MS = 65_000;
const LONG_WAIT_MS = 10_000;

interface Sending {
  signal?: AbortSignal;
  /** It takes no slot of the request limit, and is given little time to answer. */
  isUrgent?: boolean;
  /** Set for a watch, whose answer is handed over unread. */
  isStream?: boolean;
  body?: object;
  onItem?: OnItem;
}

export interface HttpClient extends ApiClient {
  /** The same client, for requests that are sent in another way. */
  sending: (how: Pick<Sending, 'signal' | 'isUrgent'>) => ApiClient;
  /** Takes no slot of the request limit, and leaves throttling, and ending the stream, to the caller. */
  openStream: (path: string, query: Query, signal: AbortSignal) => Promise<IncomingMessage>;
  /** For access reviews alone. It takes no slot of the request limit. */
  post: (path: string, body: object, signal: AbortSignal) => Promise<unknown>;
  /** The next request signs in anew, even if the last attempt to do so failed. */
  forgetCredentials: () => void;
  close: () => void;
}

function retryAfterMs({ retryAfter }: Answer): number | null {
  return /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : null;
}

export function createClient(connection: Connection): HttpClient {
  const { name, server, onLongWait } = connection;
  const closing = new AbortController();
  const limit = pLimit(MAX_CONCURRENT_REQUESTS);
  const agents = new Set<Agent>();
  // Shared by all requests, so that a credential plugin runs once and not once for each.
  let credentials: Promise<RequestOptions> | undefined;
  let hasSucceeded = false;
  let subject: string | null = null;
  let isSigningIn = false;
  let toldAt = 0;

  async function signIn(): Promise<RequestOptions> {
    isSigningIn = true;
    const options = await resolveCredentials(connection, closing.signal).finally(() => (isSigningIn = false));
    // A dashboard signs in again and again, and each time brings a new agent.
    for (const old of agents) if (Object.keys(old.sockets).length === 0 && agents.delete(old)) old.destroy();
    if (options.agent instanceof Agent) agents.add(options.agent);
    subject = subjectOf(options);
    return options;
  }

  async function exchange(
    url: URL,
    options: RequestOptions,
    how: Sending,
    deadline: Deadline,
  ): Promise<Answer> {
    // Only `timeout` ends the wait for a proxy's tunnel.
    const bounded = { ...options, signal: deadline.signal, timeout: deadline.limitMs };
    const response = await sendRequest(url, bounded, how.isStream ? 'identity' : 'gzip', how.body);
    return how.isStream && response.statusCode === 200
      ? { status: 200, retryAfter: undefined, body: response }
      : readAnswer(response, how.onItem);
  }

  async function attemptUntil(deadline: Deadline, url: URL, how: Sending, attempt = 1): Promise<unknown> {
    const { signal } = how;
    signal?.throwIfAborted();
    const used = (credentials ??= signIn());
    const mayRetry = attempt < MAX_ATTEMPTS;
    let answer: Answer;
    try {
      // Signing in may wait for a person, so it is not counted.
      const options = await deadline.paused(used);
      answer = await deadline.running(() => exchange(url, options, how, deadline));
    } catch (error) {
      if (!mayRetry || !CUT_CONNECTION.has(errorCode(error) ?? '')) throw networkError(error);
      await sleep(RECONNECT_WAIT_MS * attempt, undefined, { signal });
      return attemptUntil(deadline, url, how, attempt + 1);
    }
    if (answer.status === (how.body ? 201 : 200)) {
      hasSucceeded = true;
      return answer.body;
    }

    const error = statusError(answer.status, answer.body);
    error.retryAfterMs = retryAfterMs(answer) ?? 0;
    const tokenExpired = answer.status === 401 && hasSucceeded && attempt === 1;
    if (tokenExpired) credentials = credentials === used ? undefined : credentials;
    else if (answer.status === 429 && mayRetry && !error.isWebhookFailure && !how.isStream) {
      const waitMs = Math.min(retryAfterMs(answer) ?? attempt * 1000, MAX_RETRY_WAIT_SECONDS * 1000);
      await sleep(waitMs, undefined, { signal });
    } else throw error;
    return attemptUntil(deadline, url, how, attempt + 1);
  }

  /** One line speaks for all the requests that wait side by side. */
  function tellOfWait({ pathname }: URL, since: number): void {
    if (Date.now() - toldAt < 2 * LONG_WAIT_MS) return;
    toldAt = Date.now();
    const what = isSigningIn ? 'signing in has not ended' : `${pathname} has not been answered in full`;
    onLongWait?.(`Waiting for the cluster ${name}: ${what} after ${Math.round((toldAt - since) / 1000)} s.`);
  }

  async function send(url: URL, how: Sending): Promise<unknown> {
    const limitMs = hasSucceeded && !how.isUrgent ? ANSWER_LIMIT_MS : FIRST_ANSWER_LIMIT_MS;
    const waiting = setInterval(tellOfWait, LONG_WAIT_MS, url, Date.now());
    try {
      return await attemptUntil(createDeadline(limitMs, how.signal), url, how);
    } finally {
      clearInterval(waiting);
    }
  }

  function urlOf(path: string, query: Query): URL {
    const url = new URL(`${server}${path}`);
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  function sending(how: Sending): ApiClient {
    function ask(path: string, query: Query, onItem?: OnItem): Promise<unknown> {
      const now = (): Promise<unknown> => send(urlOf(path, query), { ...how, onItem });
      return how.isUrgent ? now() : limit(now);
    }
    return {
      async get(path, shape, query = {}) {
        const body = shape.safeParse(await ask(path, query));
        if (!body.success) throw shapeError();
        return body.data;
      },
      list: (request) => listPages(ask, request),
      subject: () => subject,
    };
  }

  return {
    ...sending({}),
    sending,
    openStream: (path, query, signal) =>
      send(urlOf(path, query), { signal, isStream: true }) as Promise<IncomingMessage>,
    post: (path, body, signal) => send(urlOf(path, {}), { body, signal }),
    forgetCredentials() {
      credentials = undefined;
    },
    close() {
      closing.abort();
      for (const agent of agents) agent.destroy();
    },
  };
}
