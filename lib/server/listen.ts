import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { errorCode, UserError } from '../model/util/user-error';

// Room for the cookies of a viewer with many groups, beside a long address.
const MAX_HEADER_BYTES = 64 * 1024;
// Longer than an ingress keeps an idle connection, or it would reuse one that we are closing.
const KEEP_ALIVE_MS = 75_000;
const DRAIN_MS = 5000;

export interface Listening {
  url: string;
  /** Lets requests under way finish, for a few seconds. */
  close: () => Promise<void>;
}

export async function listen(
  listener: RequestListener,
  host: string,
  port: number,
  flag: string,
): Promise<Listening> {
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const code = errorCode(error);
    throw new UserError(
      `Cannot listen on port ${port}: ${code === 'EADDRINUSE' ? `it is in use; choose another with ${flag}` : code}`,
    );
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      // `close` ends only the connections that are idle at that instant.
      const sweep = setInterval(() => server.closeIdleConnections(), DRAIN_MS / 100);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
