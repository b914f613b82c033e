import { once } from 'node:events';
import { createServer } from 'node:http';
import { Command } from 'commander';
import { parseSetCookie } from 'cookie';
import { authSettingsOf, withAuthOptions } from '../../lib/cli/auth-options';
import type { Gate } from '../../lib/server/auth';
import { listen } from './loopback';

export function settingsFrom(flags: string[]) {
  return authSettingsOf(withAuthOptions(new Command().exitOverride()).parse(flags, { from: 'user' }).opts());
}

/** The least that a server does with a gate. Every page is the viewer, as JSON. */
export async function behind(gate: Gate, request: Request) {
  if (new URL(request.url).pathname.startsWith('/auth/')) return gate.handle(request);
  const viewer = await gate.identify(request);
  return viewer ? Response.json(viewer) : gate.challenge(request);
}

/** The same, on a port. The gate comes late, since its settings need the address. */
export async function serveGate(gate: () => Gate) {
  const server = createServer(async ({ url, method, headersDistinct }, outgoing) => {
    const headers = Object.entries(headersDistinct).flatMap(([name, values]) =>
      values!.map((value): [string, string] => [name, value]),
    );
    const response = await behind(gate(), new Request(`http://localhost${url}`, { method, headers }));
    outgoing.writeHead(response.status, [...response.headers].flat()).end(await response.text());
  });
  return {
    url: `http://127.0.0.1:${await listen(server)}`,
    stop: async () => void (server.close().closeAllConnections(), await once(server, 'close')),
  };
}

/** Keeps cookies and follows redirects. Given gates, they answer for `origin` in turn, as replicas would. */
export function createBrowser(origin: string, gates: Gate[] = []) {
  const [jar, providerJar] = [new Map<string, string>(), new Map<string, string>()];
  const headerOf = (cookies: Map<string, string>) => [...cookies].map((pair) => pair.join('=')).join('; ');
  let turn = 0;

  async function send(address: string, init: RequestInit = {}) {
    const url = new URL(address, origin);
    const isOurs = url.origin === origin;
    if (!isOurs && url.hostname !== 'localhost') throw new Error(`Sent away to ${url.origin}`);
    const cookies = isOurs ? jar : providerJar;
    const options = { ...init, headers: { Cookie: headerOf(cookies), ...init.headers } };
    const response = await (isOurs && gates.length > 0
      ? behind(
          gates[turn++ % gates.length],
          new Request(`http://pod.invalid${url.pathname}${url.search}`, options),
        )
      : fetch(url, { ...options, redirect: 'manual' }));
    for (const { name, value } of response.headers.getSetCookie().map((line) => parseSetCookie(line))) {
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  }

  /** Stops before the callback, so that a test can come between. */
  async function follow(address: string, init?: RequestInit): Promise<{ url: string; response: Response }> {
    const response = await send(address, init);
    const location = response.headers.get('Location');
    if (location === null) return { url: address, response };
    const next = new URL(location, new URL(address, origin));
    return next.pathname.endsWith('/auth/callback') ? { url: next.href, response } : follow(next.href);
  }

  /** Returns the callback's address. */
  async function authorize(account: string, start = '/') {
    const { url } = await follow(start);
    if (!url.includes('/interaction/')) return url;
    return (await follow(url, { method: 'POST', body: new URLSearchParams({ account }) })).url;
  }

  const signIn = async (account: string, start?: string) => follow(await authorize(account, start));
  return { jar, cookie: () => headerOf(jar), send, follow, authorize, signIn };
}
