import type { ApiError } from '../api-error';
import type { ListResult } from '../list';
import { keepUp } from './loop';
import type { Origin } from './origins';
import { createRows } from './rows';
import type { FeedState, Surroundings } from './state';

/** One list or one GET, kept up to date. */
export interface Feed<Row> {
  state: Readonly<Pick<FeedState<Row>, 'lag' | 'isPolled' | 'hasAnswer'>>;
  /** Null unless it is a list that was read whole. */
  probe: () => { size: number; ask: NonNullable<Origin<Row>['probe']> } | null;
  /** Waits only for the first attempt. */
  read: () => Promise<ListResult<Row>>;
  /** Starts anew with a list, and resolves when that has succeeded or failed. */
  start: () => Promise<void>;
  /** Ends its requests and waits, and keeps its rows. */
  halt: (cause: ApiError) => void;
}

export function createFeed<Row>(origin: Origin<Row>, surroundings: Surroundings): Feed<Row> {
  let running: AbortController | undefined;
  const waiting: (() => void)[] = [];
  const nextAttempt = (): Promise<void> => new Promise((resolve) => waiting.push(resolve));
  const firstAttempt = nextAttempt();

  const state: FeedState<Row> = {
    rows: createRows(),
    lag: null,
    listedAt: Date.now(),
    isWatching: false,
    isPolled: false,
    hasAnswer: false,
    doubtsUntil: 0,
    fallBehind(cause, since = state.isWatching ? Date.now() : state.listedAt) {
      const staleAt = Math.min(state.lag?.staleAt ?? Infinity, since + surroundings.timing.graceMs);
      state.lag = { since: state.lag?.since ?? since, staleAt, cause };
      state.isWatching = false;
    },
    fail(error) {
      state.fallBehind(error.message);
      if (!state.hasAnswer && state.rows.replace([], error)) surroundings.onRows();
      state.endAttempt();
    },
    endAttempt() {
      for (const resolve of waiting.splice(0)) resolve();
    },
  };

  return {
    state,
    probe() {
      const { rows, error } = state.rows.result();
      return origin.probe && state.hasAnswer && !error ? { size: rows.length, ask: origin.probe } : null;
    },
    read: () => firstAttempt.then(state.rows.result),
    start() {
      if (running?.signal.aborted) state.doubtsUntil = Date.now() + surroundings.timing.warmUpMs;
      running?.abort();
      running = new AbortController();
      if (state.isWatching) state.fallBehind('it is being read again');
      const attempt = nextAttempt();
      void keepUp(origin, state, surroundings, running.signal);
      return attempt;
    },
    halt(cause) {
      running?.abort();
      state.fail(cause);
      // No grace: a server that is back is no reason to trust what was read before it went.
      if (state.lag) state.lag.staleAt = 0;
    },
  };
}
