import { createServer, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { PASSWORD } from './fixtures';
import { base64, listen } from './loopback';

/** An HTTP proxy that asks for a password, and that dials loopback whatever host is named. It ends with the test. */
export async function startForwardProxy() {
  const asked: string[] = [];
  const sockets = new Set<Socket>();
  const login = `Basic ${base64(`me:${PASSWORD}`)}`;
  const server = createServer(({ url, headers }, response) => {
    const { 'proxy-authorization': given, ...rest } = headers;
    if (given !== login)
      return void response.writeHead(407, { 'proxy-authenticate': 'Basic realm="test"' }).end();
    const { host, port, pathname } = new URL(url!);
    asked.push(`GET ${host}`);
    request({ host: '127.0.0.1', port, path: pathname, headers: rest }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end();
  });
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  server.on('connect', ({ url, headers }, near: Socket) => {
    if (headers['proxy-authorization'] !== login) return void near.end('HTTP/1.1 407 No\r\n\r\n');
    asked.push(`CONNECT ${url}`);
    const far = connect(Number(url!.split(':').at(-1)), '127.0.0.1').on('error', () => near.destroy());
    sockets.add(far);
    near.write('HTTP/1.1 200 OK\r\n\r\n');
    near.pipe(far).pipe(near);
  });
  const host = `127.0.0.1:${await listen(server)}`;
  onTestFinished(() => void (server.close(), sockets.forEach((socket) => socket.destroy())));
  return { host, url: `http://me:${PASSWORD}@${host}`, asked };
}
