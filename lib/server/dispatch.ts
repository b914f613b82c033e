import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { createRequestListener } from '@remix-run/node-fetch-server';
import type { Api } from './api';
import type { Gate } from './auth/gate';
import { notFound } from './auth/responses';
import { basePathOf, withoutBase } from './base-path';
import { contentSecurityPolicy, fixedHeaders } from './headers';
import { isOwnHost, type Address } from './host-guard';
import { describeFault, type Log } from './log';

// What is in public/, and Next's own files. Nothing that a normalised path could turn into another route.
const STATIC_ASSET = /^\/(icon\.svg|auth\/style\.css|_next\/static(\/[\w~-][\w.~-]*)+)$/;
// Next would answer any other path with relative addresses that lead nowhere, or a redirect that leaves the base.
const FOR_NEXT = /^\/([\w.~-]*|_next\/.*)$/;
const PAGE_WITH_SLASH = /^\/[\w-]+\/$/;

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

function sendTo(response: ServerResponse, location: string): void {
  say(response.setHeader('Location', location), 307, location);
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
  const base = basePathOf(address.publicUrl);
  const missing = listenerOf(() => Promise.resolve(notFound(base)));
  const fixed = new Map(Object.entries(fixedHeaders(address.publicUrl)));

  async function dispatch(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const target = request.url ?? '';
    // From here on, nothing but the sign-in's addresses knows of the base.
    request.url = withoutBase(target, base);
    const [path = ''] = request.url.split('?');
    const query = request.url.slice(path.length);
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
    if (base !== '' && target === base + query) return sendTo(response, `${base}/${query}`);
    const isStatic = STATIC_ASSET.test(path);
    if (signIn && !isStatic && path.startsWith('/auth/')) return signIn.routes(request, response);
    const isPaste = request.method === 'POST' && path === '/api/v1/manifest';
    if (request.method !== 'GET' && request.method !== 'HEAD' && !isPaste)
      return say(response.setHeader('Allow', 'GET, HEAD'), 405, 'aso-ready only reads.');
    // The API asks for the identity itself, where the data is read.
    if (path.startsWith('/api/')) return data(request, response);

    if (gate && signIn && !isStatic) {
      const viewer = await gate.identify(new Request('http://localhost', { headers: headersOf(request) }));
      if (!viewer) return signIn.challenge(request, response);
    }
    if (PAGE_WITH_SLASH.test(path)) return sendTo(response, `..${path.slice(0, -1)}${query}`);
    if (!isStatic && !FOR_NEXT.test(path)) return missing(request, response);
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
