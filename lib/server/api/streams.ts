/** The open event streams, which hold their connections until someone ends them. */
export interface Streams {
  count: () => number;
  hasRoom: () => boolean;
  /** Returns the function that forgets it again. */
  add: (end: () => void, sessionId?: string) => () => void;
  endSession: (sessionId: string) => void;
  endAll: () => void;
}

export function createStreams(limit: number): Streams {
  const open = new Map<() => void, string | undefined>();
  let isClosed = false;
  return {
    count: () => open.size,
    hasRoom: () => !isClosed && open.size < limit,
    add(end, sessionId) {
      open.set(end, sessionId);
      return () => void open.delete(end);
    },
    endSession(sessionId) {
      for (const [end, own] of open) if (own === sessionId) end();
    },
    endAll() {
      isClosed = true;
      for (const end of open.keys()) end();
    },
  };
}
