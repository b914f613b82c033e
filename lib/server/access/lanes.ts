import pLimit, { type LimitFunction } from 'p-limit';
import { MAX_CONCURRENT_REQUESTS } from '../../sources/cluster/client';

/** How the viewers of one cluster share its access reviews. */
export interface Lanes {
  /** For a viewer's round. Of a crowd, the first are served at once, and nobody's answers grow old while they wait. */
  viewers: LimitFunction;
  /** For the questions of searches, so that they never queue up before one that a page waits for. */
  firstSearches: LimitFunction;
  /** However many viewers there are, these put no more load on the API server than a few clients would. */
  laterSearches: LimitFunction;
}

export function createLanes(): Lanes {
  return { viewers: pLimit(4), firstSearches: pLimit(MAX_CONCURRENT_REQUESTS), laterSearches: pLimit(4) };
}
