import { asObject, asText } from '../../../model/util/json';
import { eventsOf } from './events';
import { keyOf, type Watchable } from './origins';
import type { FeedState, Surroundings } from './state';

/** How far one run of the loop has come. */
export interface Cursor {
  /** Null when the next step is a list. */
  resourceVersion: string | null;
  failures: number;
}

/** Applies the events of one watch, until it ends. */
export async function watchOnce<Row>(
  { open, toEntry }: Watchable<Row>,
  state: FeedState<Row>,
  cursor: Cursor,
  { timing, onRows }: Surroundings,
  signal: AbortSignal,
): Promise<void> {
  const response = await open(cursor.resourceVersion ?? '', signal);
  let heardAt = Date.now();
  let isSilent = false;
  const overdue = setTimeout(() => {
    isSilent = true;
    response.destroy();
  }, timing.silenceMs);
  // A 200 proves little: an ERROR event or the end may follow at once, again and again.
  const steady = setTimeout(() => {
    if (signal.aborted) return;
    Object.assign(state, { lag: null, isWatching: true, isPolled: false });
    cursor.failures = 0;
  }, timing.steadyMs);

  try {
    for await (const { type, object } of eventsOf(response)) {
      signal.throwIfAborted();
      heardAt = Date.now();
      const isChanged =
        type === 'DELETED'
          ? state.rows.remove(keyOf(object))
          : type !== 'BOOKMARK' && state.rows.put(toEntry(object));
      if (isChanged) onRows();
      cursor.resourceVersion = asText(asObject(object.metadata).resourceVersion) ?? cursor.resourceVersion;
    }
  } finally {
    clearTimeout(steady);
    clearTimeout(overdue);
  }
  signal.throwIfAborted();
  if (isSilent) state.fallBehind('a watch went silent', heardAt);
  else state.fallBehind('a watch ended');
}
