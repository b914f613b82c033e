import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { generate } from 'selfsigned';

// A busy test process runs its timers before it reads, and so would close a connection that a request has just
// come in on. The API server does not send a conversion again.
const NO_IDLE_LIMITS = { keepAliveTimeout: 0, headersTimeout: 0, requestTimeout: 0 };

export async function listen(server: Server) {
  if ('keepAliveTimeout' in server) Object.assign(server, NO_IDLE_LIMITS);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

const portsGiven = new Set<number>();

/** A loopback port on which nothing listens. It lies below those that the kernel hands out, so that it stays free. */
export async function freePort(): Promise<number> {
  const port = randomInt(11_000, 32_768);
  if (portsGiven.has(port)) return freePort();
  portsGiven.add(port);
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}

/** Self-signed, valid for 127.0.0.1, and its own authority. */
export async function certificate(commonName = 'loopback') {
  const { cert, private: key } = await generate([{ name: 'commonName', value: commonName }], {
    algorithm: 'sha256',
    keySize: 2048,
    notBeforeDate: new Date(Date.now() - 60_000),
    extensions: [
      { name: 'basicConstraints', cA: true },
      {
        name: 'subjectAltName',
        altNames: [
          { type: 7, ip: '127.0.0.1' },
          { type: 2, value: 'cluster.test' },
        ],
      },
    ],
  });
  return { cert, key };
}

export function base64(text: string) {
  return Buffer.from(text).toString('base64');
}

/** Retries until the attempt stops throwing. */
export async function eventually<Result>(attempt: () => Promise<Result>, limitMs = 60_000) {
  const deadline = Date.now() + limitMs;
  for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, 200)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pauseMs);
    }
  }
}
