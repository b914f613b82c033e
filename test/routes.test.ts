import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../lib/model/util/package-root';
import { ROUTES } from '../lib/server/api';
import { eventually, freePort } from './support/loopback';
import { startProvider, type TestProvider } from './support/provider';
import { scratchFile } from './support/scratch';
import { startServe, type Served } from './support/serve';
import { createBrowser } from './support/sign-in';

const SECRET = randomUUID();
const FORGED = {
  'X-Forwarded-User': 'auditor',
  'X-Forwarded-Groups': 'auditors',
  'X-Auth-Request-User': 'auditor',
  Authorization: 'Bearer auditor',
  // What has opened other Next.js applications: skipping middleware, and asking for a page's data alone.
  'X-Middleware-Subrequest': 'middleware:middleware:middleware:middleware:middleware',
  RSC: '1',
};

const PAGES = readdirSync(path.join(PACKAGE_ROOT, 'app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => /^(page|route)\./.test(path.basename(file)))
  .map((file) => path.posix.join('/', path.dirname(file)));
const PUBLIC = readdirSync(path.join(PACKAGE_ROOT, 'public'), { recursive: true, encoding: 'utf8' })
  .filter((file) => path.extname(file))
  .map((file) => `/${file}`);
const API = [...ROUTES.keys()].map((name) => `/api/v1/${name.endsWith('/') ? `${name}some-id` : name}`);
const DETOURS = [
  '/nowhere',
  '/metrics',
  '/api/v2/report',
  '//api/v1/report',
  '/_next/static/../../api/v1/report',
  '/_next/static/%2e%2e/%2e%2e/findings',
  '/_next/image?url=/api/v1/report&w=64&q=75',
  '/_next/data/build/index.json',
  '/healthz/../api/v1/report',
  '/auth/../api/v1/report',
  '/auth/style.css/../../findings',
  '/icon.svg/../findings',
  '/../api/v1/report',
  '/findings/',
  '/%2f..%2fapi/v1/report',
];

const BASE = '/tools/aso';

let provider: TestProvider;
let oidc: Served;
let proxy: Served;
let cookies: Record<'valid' | 'expired', string>;

/** With the path exactly as it is written. */
async function answerOf({ url }: Served, route: string, headers: Record<string, string>) {
  const [response] = (await once(get(url, { path: route, headers }), 'response')) as [IncomingMessage];
  if (route.endsWith('/events')) response.destroy();
  const body = route.endsWith('/events') ? '' : await text(response);
  return { status: response.statusCode, headers: response.headers, body };
}

/** The routes that do anything but refuse, or send to the sign-in. */
async function openRoutes(served: Served, headers: Record<string, string>) {
  const open = [];
  // Both as a proxy passes the path on, and as one that takes the base off.
  for (const route of [...PAGES, ...API, ...DETOURS].flatMap((own) => [own, BASE + own])) {
    const answer = await answerOf(served, route, headers);
    const isSentToSignIn = answer.headers.location?.startsWith(`${served.url}${BASE}/auth/sign-in`);
    const isNoSignInRoute = route.replace(BASE, '').startsWith('/auth/') && answer.status === 404;
    if (answer.status !== 401 && !isSentToSignIn && !isNoSignInRoute) open.push(route);
  }
  return open;
}

beforeAll(async () => {
  provider = await startProvider();
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const shared = ['--demo', '--auditor-group', 'auditors'];
  const flags = [...shared, '--port', port, ...provider.flags(origin + BASE)];
  async function signIn() {
    const browser = createBrowser(origin);
    await browser.signIn('auditor');
    return browser.cookie();
  }

  const brief = await startServe([...flags, '--session-hours', '0.001']);
  const expired = await signIn();
  await brief.stop();
  oidc = await startServe(flags);
  cookies = { expired, valid: await signIn() };
  await eventually(async () => expect((await oidc.request('session', { Cookie: expired })).status).toBe(401));
  proxy = await startServe([
    ...shared,
    '--public-url',
    origin + BASE,
    '--auth',
    'proxy',
    '--proxy-secret-file',
    scratchFile(SECRET),
  ]);
}, 120_000);
afterAll(() => Promise.all([oidc, proxy, provider].map((server) => server.stop())));

it('opens every page and API route to a viewer who has an identity', async () => {
  expect(PAGES).toEqual(expect.arrayContaining(['/', '/fleet', '/plan']));
  const every = expect.arrayContaining([...PAGES, ...API].flatMap((own) => [own, BASE + own]));
  expect(await openRoutes(oidc, { Cookie: cookies.valid })).toEqual(every);
  expect(await openRoutes(proxy, { ...FORGED, 'X-Aso-Ready-Secret': SECRET })).toEqual(every);
});

it('opens none without identity, or to forged headers', async () => {
  for (const served of [oidc, proxy])
    for (const headers of [{}, FORGED, { ...FORGED, 'X-Aso-Ready-Secret': SECRET.slice(1) }])
      expect(await openRoutes(served, headers)).toEqual([]);
  expect(await openRoutes(oidc, { ...FORGED, 'X-Aso-Ready-Secret': SECRET })).toEqual([]);
});

it('opens none to an expired or an altered cookie', async () => {
  const altered = cookies.valid.replace(/.(?=.{30}$)/, (letter) => (letter === 'A' ? 'B' : 'A'));
  expect(cookies.expired).toContain('session-0');
  for (const Cookie of [cookies.expired, altered, cookies.valid.slice(0, -1)])
    expect(await openRoutes(oidc, { Cookie })).toEqual([]);
});

it('answers the probes and the static assets without identity', async () => {
  const { body } = await answerOf(oidc, '/', { Cookie: cookies.valid });
  const assets = [...body.matchAll(/(?:src|href)="\.?(\/(?:_next|icon)[^"]+)"/g)].map(
    ([, address]) => address,
  );
  expect(assets.length).toBeGreaterThan(3);
  expect(PUBLIC).toEqual(expect.arrayContaining(['/icon.svg', '/auth/style.css']));
  for (const served of [oidc, proxy])
    for (const route of ['/healthz', '/readyz', ...assets, ...PUBLIC].flatMap((own) => [own, BASE + own]))
      expect([route, (await answerOf(served, route, {})).status]).toEqual([route, 200]);
});

it('sends nobody out of its path', async () => {
  for (const [route, status, next] of [
    ['?q=a', 307, '/?q=a'],
    ['/plan/?q=a', 307, '/plan?q=a'],
    ['/plan/more/', 404],
    ['//other.example/', 404],
  ] as const) {
    const answer = await answerOf(oidc, BASE + route, { Cookie: cookies.valid });
    const { location } = answer.headers;
    const target = location && new URL(location, oidc.url + BASE + route).href;
    expect([answer.status, target]).toEqual([status, next && oidc.url + BASE + next]);
  }
});

it('sets a strict policy and the usual headers on pages, data and refusals', async () => {
  for (const [route, Cookie] of [
    ['/', cookies.valid],
    ['/api/v1/report?output=html', cookies.valid],
    ['/api/v1/report', ''],
  ]) {
    const { headers } = await answerOf(oidc, route, { Cookie });
    expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' });
    expect(headers['cache-control']).toContain('no-store');
    expect(headers['content-security-policy']).toMatch(/^default-src 'self'; script-src 'nonce-/);
    expect(headers['content-security-policy']).not.toContain('unsafe');
  }
});
