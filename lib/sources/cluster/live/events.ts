import type { IncomingMessage } from 'node:http';
import * as z from 'zod';
import { asObject, parseJson } from '../../../model/util/json';
import { shapeError, statusError, type ApiError } from '../api-error';
import { anyObject } from '../list';

const eventShape = z.object({
  type: z.enum(['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR']),
  object: anyObject,
});

type WatchEvent = z.infer<typeof eventShape>;

/** It ends when the connection does, however that happens. Half a line is dropped: the next watch repeats it. */
async function* linesOf(response: IncomingMessage): AsyncGenerator<string> {
  let rest = '';
  try {
    for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch {
    // A cut is mended like a clean end, by watching again.
  }
}

function errorOf(status: WatchEvent['object']): ApiError {
  const error = statusError(typeof status.code === 'number' ? status.code : 500, status);
  const { retryAfterSeconds } = asObject(status.details);
  if (typeof retryAfterSeconds === 'number' && retryAfterSeconds > 0)
    error.retryAfterMs = retryAfterSeconds * 1000;
  return error;
}

/** Throws an ApiError for an ERROR event, and for a line that is no event. */
export async function* eventsOf(response: IncomingMessage): AsyncGenerator<WatchEvent> {
  for await (const line of linesOf(response)) {
    if (line.trim() === '') continue;
    const { data: event } = eventShape.safeParse(parseJson(line));
    if (!event) throw shapeError();
    if (event.type === 'ERROR') throw errorOf(event.object);
    yield event;
  }
}
