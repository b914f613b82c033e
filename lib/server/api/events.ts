import * as z from 'zod';
import { HEARTBEAT_MS } from '../../view/live';
import { scope } from './parameters';
import { defineRoute, Refusal } from './route';

/** The browser opens another at once, and has to show its identity again. So a quiet page learns of a sign-out at a proxy. */
const MAX_SIGNED_IN_MS = 60_000;

// No proxy may hold an event back.
const headers = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

/** Names the current revision: at once, on each change, and as a heartbeat. The browser then asks for what it shows. */
export const events = defineRoute(
  z.strictObject(scope),
  (_, { store, viewer, request, services: { streams } }) => {
    if (!streams.hasRoom()) throw new Refusal(503, 'The server has no room for another event stream');
    // Its body would be neither read nor cancelled.
    if (request.method === 'HEAD') return new Response(null, { headers });
    const encoder = new TextEncoder();
    let release: () => void;
    const stream = new ReadableStream<Uint8Array>({
      start(controller) {
        // A reader that has stalled needs the newest revision only, and gets it with the next heartbeat.
        function send(): void {
          if ((controller.desiredSize ?? 0) > 0)
            controller.enqueue(
              encoder.encode(`data: ${JSON.stringify({ revision: store.now().revision })}\n\n`),
            );
        }
        function end(): void {
          release();
          controller.close();
        }
        const heartbeat = setInterval(send, HEARTBEAT_MS);
        const lifetimeMs = Math.min(MAX_SIGNED_IN_MS, (viewer?.expiresAt ?? Infinity) - Date.now());
        const expiry = viewer ? setTimeout(end, Math.max(0, lifetimeMs)) : undefined;
        const undo = [store.subscribe(send), streams.add(end, viewer?.sessionId)];
        release = () => {
          clearInterval(heartbeat);
          clearTimeout(expiry);
          for (const each of undo) each();
        };
        send();
      },
      cancel: () => release(),
    });
    // The viewer may have left while being admitted, and then nobody would cancel the stream.
    if (request.signal.aborted) void stream.cancel();
    request.signal.addEventListener('abort', () => release());
    return new Response(request.signal.aborted ? null : stream, { headers });
  },
);
