import { createServer, type RequestListener } from 'node:http';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { PASSWORD } from '../../../test/support/fixtures';
import { startForwardProxy } from '../../../test/support/forward-proxy';
import { base64, freePort, listen } from '../../../test/support/loopback';
import { download, DOWNLOAD_LIMITS } from './download';

afterEach(() => vi.unstubAllEnvs());

async function serving(listener: RequestListener) {
  const server = createServer(listener);
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${await listen(server)}`;
}

const redirectingTo = (location: string) =>
  serving((_, response) => response.writeHead(302, { location }).end());
const textAt = async (url: string, limits = {}) =>
  (await download(url, 1, { ...DOWNLOAD_LIMITS, ...limits })).toString();

it('asks for the proxy of each redirect anew', async () => {
  const proxy = await startForwardProxy();
  const last = await serving(({ headers }, response) => response.end(headers.host));
  const exempt = await redirectingTo(`http://${last}/`);
  const first = await redirectingTo(`http://${exempt}/`);
  vi.stubEnv('HTTP_PROXY', proxy.url).stubEnv('NO_PROXY', exempt);
  expect([await textAt(`http://${first}/`), proxy.asked]).toEqual([last, [`GET ${first}`, `GET ${last}`]]);
});

it("gives a mirror's password to the mirror alone", async () => {
  const other = await serving(({ headers }, response) => response.end(headers.authorization ?? 'none'));
  const cache = await redirectingTo(`http://${other}/`);
  expect(await textAt(`http://me:a%40b@${other}/`)).toBe(`Basic ${base64('me:a@b')}`);
  expect(await textAt(`http://me:a%40b@${cache}/`)).toBe('none');
});

it.each(['http', 'https'])(
  "names a proxy that fails for %s, and never the proxy's password",
  async (scheme) => {
    const [{ host }, closed] = [await startForwardProxy(), `127.0.0.1:${await freePort()}`];
    const variable = `${scheme.toUpperCase()}_PROXY`;
    for (const [proxy, message] of [
      [`http://you:${PASSWORD}@${host}`, `the proxy answered 407, through the proxy ${host}`],
      [`me:${PASSWORD}@${closed}`, `connection refused, through the proxy ${closed}`],
      [`http://me:${PASSWORD}/@${closed}`, `${variable} is not a URL`],
    ]) {
      vi.stubEnv(variable, proxy);
      await expect(textAt(`${scheme}://${closed}/`)).rejects.toMatchObject({ message });
    }
  },
);

it.each<[string, RequestListener, object, string]>([
  [
    'takes too long',
    (_, response) => response.write('a'),
    { totalSeconds: 0.1 },
    'it took longer than 0.1 s',
  ],
  ['sends too much', (_, response) => response.write(Buffer.alloc(2 ** 21)), {}, 'the limit of 1 MB'],
  ['goes in circles', (_, response) => response.writeHead(302, { location: '/' }).end(), {}, 'more than 10'],
  ['leaves HTTP', (_, response) => response.writeHead(302, { location: 'data:,a' }).end(), {}, 'not https'],
])('gives up on a server that %s, with a proxy or without', async (_, listener, limits, cause) => {
  const url = `http://${await serving(listener)}/`;
  await expect(textAt(url, limits)).rejects.toThrow(cause);
  vi.stubEnv('HTTP_PROXY', (await startForwardProxy()).url);
  await expect(textAt(url, limits)).rejects.toThrow(cause);
});

it('gives up on a server that never answers or stalls, with a proxy or without, and on a tunnel that never opens', async () => {
  const hosts = [await serving(() => {}), await serving((_, response) => response.write('a'))];
  const tunnel = createServer().on('connect', (_, socket) => socket.on('error', () => {}).resume());
  onTestFinished(() => void tunnel.close());
  const [proxy, tunnelPort, closed] = [await startForwardProxy(), await listen(tunnel), await freePort()];
  const givesUp = (url: string) =>
    expect(textAt(url, { silenceSeconds: 0.1 })).rejects.toThrow('nothing came for 0.1 s');

  // All at once, since undici notices silence only after a second. Each reads its proxy as it starts.
  const direct = hosts.map((host) => givesUp(`http://${host}/`));
  vi.stubEnv('HTTP_PROXY', proxy.url).stubEnv('HTTPS_PROXY', `127.0.0.1:${tunnelPort}`);
  const proxied = [...hosts.map((host) => `http://${host}/`), `https://127.0.0.1:${closed}/`].map(givesUp);
  await Promise.all([...direct, ...proxied]);
  expect(proxy.asked.toSorted()).toEqual(hosts.map((host) => `GET ${host}`).sort());
});
