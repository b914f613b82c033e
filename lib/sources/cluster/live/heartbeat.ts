import type { ApiError } from '../api-error';
import type { HttpClient } from '../client';
import { listApiGroups, type ApiGroup } from '../discovery';
import { asFailure, type Lag } from './failures';
import { backoffMs, type Timing } from './timing';

interface Heartbeat {
  /** Asks now, or joins the request under way. Resolves to the failure, if any. */
  check: () => Promise<ApiError | null>;
  lag: () => Lag | null;
  stop: () => void;
}

interface Listener {
  /** `/apis` is answered from memory, also while etcd is down. */
  probe: (signal: AbortSignal) => Promise<void>;
  onAnswer: (groups: ApiGroup[]) => void;
  onFailure: (error: ApiError) => void;
}

/** An open watch cannot tell a quiet cluster from a lost one, so `/apis` is asked again and again. */
export function createHeartbeat(client: HttpClient, timing: Timing, listener: Listener): Heartbeat {
  const stopping = new AbortController();
  const { signal } = stopping;
  let underWay: Promise<ApiError | null> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let answeredAt = Date.now();
  let failures = 0;
  let lag: Lag | null = null;

  function failed(error: ApiError): number {
    lag = { since: answeredAt, staleAt: 0, cause: error.message, isFailure: true };
    listener.onFailure(error);
    const isSignIn = error.status === 401;
    if (isSignIn) client.forgetCredentials();
    // Signing in may run a plugin that asks the user for something.
    const limitMs = isSignIn ? timing.pollMs : timing.heartbeatMs;
    return backoffMs(failures++, timing.firstBackoffMs, limitMs, error.retryAfterMs);
  }

  async function beat(): Promise<ApiError | null> {
    clearTimeout(timer);
    lag ??= { since: answeredAt, staleAt: Date.now() + timing.heartbeatMs, cause: 'no answer in time' };
    let error: ApiError | null = null;
    try {
      const groups = await listApiGroups(client.sending({ signal, isUrgent: true }));
      await listener.probe(signal);
      signal.throwIfAborted();
      [answeredAt, failures, lag] = [Date.now(), 0, null];
      listener.onAnswer(groups);
    } catch (caught) {
      error = asFailure(caught);
    }
    underWay = undefined;
    if (!signal.aborted) timer = setTimeout(() => void check(), error ? failed(error) : timing.heartbeatMs);
    return error;
  }

  const check = (): Promise<ApiError | null> => (underWay ??= beat());

  return {
    check,
    lag: () => lag,
    stop() {
      stopping.abort();
      clearTimeout(timer);
    },
  };
}
