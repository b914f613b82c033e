/** An output that is never in memory as a whole. Where a piece is missing, the work only pauses. */
export type Pieces = Iterable<string | void, void, void>;

export const CHUNK_LENGTH = 64 * 1024;

export function textOf(pieces: Pieces): string {
  return [...pieces].join('');
}

/** Joins small pieces, so that each is worth a write. It pauses as often as they do. */
export function* chunksOf(pieces: Pieces): Pieces {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece ?? '';
    if (chunk.length < CHUNK_LENGTH) yield;
    else {
      yield chunk;
      chunk = '';
    }
  }
  yield chunk;
}
