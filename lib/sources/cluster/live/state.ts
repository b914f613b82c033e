import type { ApiError } from '../api-error';
import type { Lag } from './failures';
import type { Rows } from './rows';
import type { Timing } from './timing';

/** What a feed shares with the loop that fills it. It outlives any one run of that loop. */
export interface FeedState<Row> {
  rows: Rows<Row>;
  lag: Lag | null;
  listedAt: number;
  isWatching: boolean;
  /** It is a list that the server lets us read, but not watch. */
  isPolled: boolean;
  /** False while the rows stand only for a failure to ask. */
  hasAnswer: boolean;
  /** Until then, a refusal of what was read before an outage is not believed. */
  doubtsUntil: number;
  fallBehind: (cause: string, since?: number) => void;
  fail: (error: ApiError) => void;
  /** Releases those who wait for a list. */
  endAttempt: () => void;
}

export interface Surroundings {
  timing: Timing;
  onRows: () => void;
  /** A request did not get through. */
  onOutage: () => void;
}
