import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { createRequestListener } from '@remix-run/node-fetch-server';
import type { Api } from './api';
import type { Gate } from './auth/gate';
import { contentSecurityPolicy, fixedHeaders } from './headers';
import { isOwnHost, type Address } from './host-guard';
import { describeFault, type Log } from './log';

// What is in public/, and Next's own files. Nothing that a normalised path could turn into another route.
const STATIC_ASSET = /^\/(icon\.svg|auth\/style\.css|_next\/static(\/[\w~-][\w.~-]*)+)$/;

interface Parts {
  address: Address;
  api: Api;
  gate: Gate | null;
  pages: (request: IncomingMessage, response: ServerResponse) => Promise<void>;
  isReady: () => boolean;
  log: Log;
}

function say(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' }).end(`${text}\n`);
}

function headersOf({ headersDistinct }: IncomingMessage): [string, string][] {
  return Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
}

/** Decides who answers a request. Only probes, sign-in and static assets are answered without identity. */
export function createDispatcher({ address, api, gate, pages, isReady, log }: Parts): RequestListener {
  const onError = (error: unknown): void => log('fault', describeFault(error));
  const listenerOf = (answer: Api): RequestListener =>
    createRequestListener(answer, { host: 'localhost', onError });
  const data = listenerOf(api);
  const signIn = gate && { routes: listenerOf(gate.handle), challenge: listenerOf(gate.challenge) };
  const fixed = new Map(Object.entries(fixedHeaders(address.publicUrl)));

  async function dispatch(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ''] = (request.url ?? '').split('?');
    const policy = contentSecurityPolicy();
    response.setHeaders(fixed).setHeader('Content-Security-Policy', policy);
    if (path === '/healthz') return say(response, 200, 'ok');
    if (path === '/readyz') return isReady() ? say(response, 200, 'ok') : say(response, 503, 'not ready');
    if (!isOwnHost(request.headers.host, address))
      return say(
        response,
        403,
        'aso-ready answers only to a loopback host name, or to that of --public-url.',
      );
    const isStatic = STATIC_ASSET.test(path);
    if (signIn && !isStatic && path.startsWith('/auth/')) return signIn.routes(request, response);
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return say(response.setHeader('Allow', 'GET, HEAD'), 405, 'aso-ready only reads.');
    // The API asks for the identity itself, where the data is read.
    if (path.startsWith('/api/')) return data(request, response);

    if (gate && signIn && !isStatic) {
      const viewer = await gate.identify(new Request('http://localhost', { headers: headersOf(request) }));
      if (!viewer) return signIn.challenge(request, response);
    }
    request.headers['content-security-policy'] = policy;
    return pages(request, response);
  }

  return (request, response) =>
    void dispatch(request, response).catch((error: unknown) => {
      onError(error);
      if (response.headersSent) response.destroy();
      else say(response, 500, 'aso-ready met an internal error.');
    });
}
