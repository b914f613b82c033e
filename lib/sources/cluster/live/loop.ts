import { isRefusal, type ApiError } from '../api-error';
import { MemoryFullError } from '../capacity';
import { asFailure, isDefinite, isOutage } from './failures';
import type { Origin } from './origins';
import type { FeedState, Surroundings } from './state';
import { backoffMs } from './timing';
import { watchOnce, type Cursor } from './watch';

const FORBIDDEN = 403;
const NOT_FOUND = 404;
const THROTTLED = 429;
const SERVER_ERROR = 500;

/** Lists, then watches or polls, until the signal is aborted. It never rejects. */
export async function keepUp<Row>(
  origin: Origin<Row>,
  state: FeedState<Row>,
  surroundings: Surroundings,
  signal: AbortSignal,
): Promise<void> {
  const { timing, onRows, onOutage } = surroundings;
  const cursor: Cursor = { resourceVersion: null, failures: 0 };
  const backOff = (error?: ApiError): number =>
    backoffMs(cursor.failures++, timing.firstBackoffMs, timing.pollMs, error?.retryAfterMs);

  /** Resolves to the server's refusal, if it refused. */
  async function list(): Promise<ApiError | null> {
    const now = Date.now();
    // A poll may take its time, but not for ever.
    state.lag ??= { since: state.listedAt, staleAt: now + timing.pollMs, cause: 'a list is overdue' };
    const { rows, error, resourceVersion } = await origin.load(signal);
    signal.throwIfAborted();
    // A kind that has never been readable is a gap of its own, and must not hold up the others.
    const hasNoRowsToKeep = !state.hasAnswer || state.rows.result().error !== null;
    if (error && !isDefinite(error) && !(error.status === SERVER_ERROR && hasNoRowsToKeep)) throw error;
    if (error && isRefusal(error) && !hasNoRowsToKeep && now < state.doubtsUntil) throw error;

    if (state.rows.replace(rows, error) || !state.hasAnswer) onRows();
    Object.assign(state, { lag: null, listedAt: Date.now(), hasAnswer: true });
    if (error) state.isPolled = false;
    else if (hasNoRowsToKeep) cursor.failures = 0;
    cursor.resourceVersion = resourceVersion || null;
    state.endAttempt();
    return error;
  }

  /** The event is lost, so the list is a gap from now on, until it can be read whole. */
  function stopTakingIn(error: MemoryFullError): number {
    state.rows.cutShort(error);
    Object.assign(state, { lag: null, listedAt: Date.now(), isWatching: false });
    cursor.resourceVersion = null;
    onRows();
    return backOff(error);
  }

  /** Resolves to the time to wait before the next round. */
  async function round(): Promise<number> {
    const startsWithList = cursor.resourceVersion === null;
    if (startsWithList) {
      const wasAnswered = state.hasAnswer;
      const refusal = await list();
      // A server that has just started may forbid what it allowed before, so only a first 403 is taken at its word.
      if (refusal?.status === FORBIDDEN && !wasAnswered) cursor.failures = Infinity;
      if (refusal) return backOff(refusal);
    }
    if (!origin.watch || cursor.resourceVersion === null) {
      state.isPolled = origin.watch !== undefined;
      cursor.failures = 0;
      return timing.pollMs;
    }
    try {
      if (startsWithList) state.fallBehind('a watch has not begun');
      await watchOnce(origin.watch, state, cursor, surroundings, signal);
      return backOff();
    } catch (caught) {
      const error = asFailure(caught);
      if (error instanceof MemoryFullError) return stopTakingIn(error);
      // A refused watch says nothing about the list, unless that was read just now.
      if (signal.aborted || !startsWithList || state.isWatching) throw error;
      if (!isDefinite(error) || error.status === NOT_FOUND) throw error;
      Object.assign(state, { lag: null, isPolled: true });
      cursor.resourceVersion = null;
      return error.isWebhookFailure ? backOff(error) : timing.pollMs;
    }
  }

  function recover(caught: unknown): number {
    if (signal.aborted) return 0;
    const error = asFailure(caught);
    state.fail(error);
    // Only throttling leaves no doubt that the watch can go on from where it was.
    if (error.status !== THROTTLED || error.isWebhookFailure) cursor.resourceVersion = null;
    if (isOutage(error)) onOutage();
    return backOff(error);
  }

  while (!signal.aborted) await timing.wait(await round().catch(recover), signal);
}
