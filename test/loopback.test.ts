import { createServer, get, type IncomingMessage } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { freePort, listen } from './support/loopback';

it('a stand-in server keeps an idle connection for as long as its client does', async () => {
  const server = createServer((_, response) => response.end());
  onTestFinished(() => server.close().closeAllConnections());
  const port = await listen(server);

  const { headers } = await new Promise<IncomingMessage>((resolve) =>
    get({ host: '127.0.0.1', port }, resolve),
  );

  // Node announces its idle limit in this header.
  expect([headers.connection, headers['keep-alive']]).toEqual(['keep-alive', undefined]);
});

it('no free port is given twice', async () => {
  const ports = new Set<number>();
  for (let count = 0; count < 1000; count++) ports.add(await freePort());
  expect(ports.size).toBe(1000);
});
