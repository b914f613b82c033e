import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { startProvider } from '../../../../test/support/provider';
import { createBrowser, settingsFrom } from '../../../../test/support/sign-in';
import { openGate } from '..';
import type { OidcSettings } from '../settings';
import { REUSE_MS } from './discovery';

const ELSEWHERE = 'https://other.example';
const ORIGIN = 'https://127.0.0.1:8443';
const guids = (length: number) => Array.from({ length }, () => randomUUID());
const many = guids(200);

const provider = await startProvider({
  viewer: { groups: ['team-a', 'system:masters'], email: 'viewer@example.com', email_verified: true },
  unverified: { email: 'viewer@example.com', email_verified: false },
  'system:admin': {},
  overage: { _claim_names: { groups: 'src1' }, _claim_sources: { src1: { endpoint: ELSEWHERE } } },
  guest: { oid: many[0] },
  hasgroups: { hasgroups: true },
  many: { groups: many },
  'too-many': { groups: guids(260) },
});
const settings = (await settingsFrom(provider.flags(ORIGIN))) as OidcSettings;
afterAll(provider.stop);
afterEach(() => void (vi.useRealTimers(), provider.setDown(false)));

/** Two replicas, which take turns. */
function open(changes: Partial<OidcSettings> = {}) {
  const log = vi.fn();
  const gates = [1, 2].map(() => openGate({ ...settings, ...changes }, log));
  const identify = (Cookie: string) => gates[0].identify(new Request(ORIGIN, { headers: { Cookie } }));
  return { log, identify, ...createBrowser(new URL(changes.publicUrl ?? ORIGIN).origin, gates) };
}

function advance(ms: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
}

describe('signing in', () => {
  it('comes back to the page that was asked for, whichever replica serves a step', async () => {
    const { signIn, jar, log } = open({ userPrefix: 'oidc:', groupsPrefix: 'g:' });
    const { url, response } = await signIn('viewer', '/plan?target=2.20&q=a%26b');
    expect(url).toBe(`${ORIGIN}/plan?target=2.20&q=a%26b`);
    expect(await response.json()).toEqual({
      name: 'oidc:viewer',
      groups: ['g:team-a'],
      hasGroupOverage: false,
      sessionId: expect.any(String),
      expiresAt: expect.any(Number),
    });
    expect([...jar.keys()]).toEqual(['__Host-aso-ready-session-0']);
    expect(log.mock.calls).toEqual([['signed-in', { user: 'oidc:viewer', groups: '1' }]]);
  });

  it('asks with PKCE, state and nonce, and takes no address from a header', async () => {
    const { send } = open();
    const headers = {
      Host: 'other.example',
      'X-Forwarded-Host': 'other.example',
      'X-Forwarded-Proto': 'http',
    };
    expect((await send('/', { headers })).headers.get('Location')).toBe(`${ORIGIN}/auth/sign-in?return=%2F`);
    const response = await send('/auth/sign-in', { headers });
    expect(Object.fromEntries(new URL(response.headers.get('Location')!).searchParams)).toMatchObject({
      redirect_uri: `${ORIGIN}/auth/callback`,
      code_challenge_method: 'S256',
      state: expect.any(String),
      nonce: expect.any(String),
    });
    expect(response.headers.get('Set-Cookie')).toMatch(
      /^__Host-.*; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
    );
  });

  it.each([
    ['viewer', { clientId: provider.publicClientId, clientSecret: null }, { name: 'viewer' }],
    ['viewer', { publicUrl: 'http://127.0.0.1:3000' }, { name: 'viewer' }],
    ['viewer', { userClaim: 'email' }, { name: 'viewer@example.com' }],
    ['unverified', {}, { name: 'unverified', groups: [], hasGroupOverage: false }],
    ['overage', {}, { groups: [], hasGroupOverage: true }],
    ['hasgroups', {}, { groups: [], hasGroupOverage: true }],
    ['guest', {}, { name: 'guest', oid: many[0] }],
    ['guest', { userClaim: 'upn' }, { name: many[0], oid: many[0] }],
    ['many', {}, { groups: many }],
  ])('admits %s with %j', async (account, changes, viewer) => {
    const { response } = await open(changes).signIn(account);
    expect(await response.json()).toMatchObject(viewer);
  });

  it.each([
    ['unverified', { userClaim: 'email' }, { reason: 'email-unverified' }],
    ['viewer', { userClaim: 'oid' }, { reason: 'no-user-claim' }],
    ['viewer', { groupsClaim: 'email_verified' }, { reason: 'bad-groups-claim' }],
    ['system:admin', {}, { reason: 'unusable-name' }],
    ['too-many', {}, { reason: 'too-many-groups' }],
    ['unknown', {}, { reason: 'provider-refused', cause: 'access_denied' }],
    ['viewer', { clientSecret: 'wrong' }, { reason: 'exchange-failed', cause: 'invalid_client' }],
  ])('refuses %s with %j', async (account, changes, fields) => {
    const { signIn, jar, log } = open(changes);
    const { response } = await signIn(account);
    expect([response.ok, jar.size]).toEqual([false, 0]);
    expect(await response.text()).toContain(fields.reason);
    expect(log.mock.calls).toEqual([['sign-in-failed', fields]]);
  });

  it('keeps its callback and its cookies to its path', async () => {
    const response = await open({ publicUrl: `${ORIGIN}/aso` }).send('/auth/sign-in');
    const { searchParams } = new URL(response.headers.get('Location')!);
    expect(searchParams.get('redirect_uri')).toBe(`${ORIGIN}/aso/auth/callback`);
    expect(response.headers.get('Set-Cookie')).toMatch(/^__Secure-.*; Path=\/aso; HttpOnly; Secure;/);
  });

  it('lets two tabs sign in at once', async () => {
    const { authorize, follow } = open();
    const callbacks = [await authorize('viewer', '/one'), await authorize('viewer', '/two')];
    expect((await follow(callbacks[0])).url).toBe(`${ORIGIN}/one`);
    expect((await follow(callbacks[1])).url).toBe(`${ORIGIN}/two`);
  });

  it('keeps its cookies under 8 kB, however many attempts were abandoned', async () => {
    const { send, signIn, cookie } = open();
    for (let tab = 0; tab < 40; tab++) await send('/auth/sign-in');
    expect(cookie().length).toBeLessThan(8000);
    expect((await signIn('many')).response.status).toBe(200);
    expect(cookie().length).toBeLessThan(8000);
  });

  it('leaves no part of a longer session behind', async () => {
    const [long, short] = [open(), open()];
    await long.signIn('many');
    for (const [name, value] of long.jar) short.jar.set(name, value);
    const { response } = await short.signIn('viewer', '/auth/sign-in');
    expect(await response.json()).toMatchObject({ name: 'viewer' });
  });

  it.each([
    'https://other.example/',
    '//other.example',
    '/\\other.example',
    '/\t/other.example',
    '/.//other.example',
    '@other.example',
    '.other.example',
    'javascript:alert(1)',
    '//[',
    '/x/../auth/sign-in',
  ])('does not return to %j', async (address) => {
    const { url } = await open().signIn('viewer', `/auth/sign-in?return=${encodeURIComponent(address)}`);
    expect(url).toBe(`${ORIGIN}/`);
  });

  it('drops a query that no cookie could hold', async () => {
    expect((await open().signIn('viewer', `/plan?q=${guids(100)}`)).url).toBe(`${ORIGIN}/plan`);
  });

  it.each([{ method: 'POST' }, { headers: { 'Sec-Fetch-Dest': 'empty' } }])(
    'answers %j with 401',
    async (init) => {
      expect((await open().send('/', init)).status).toBe(401);
    },
  );
});

describe('the callback', () => {
  it.each([
    ['another state', /state=[^&]+/, 'state=other'],
    ['a longer state', /state=[^&]+/, '$&x'],
    ['no state', /state=[^&]+/, ''],
    ['two states', /state=[^&]+/, '$&&state=other'],
    ['another code', /code=[^&]+/, 'code=other'],
    ['another issuer', /iss=[^&]+/, 'iss=other'],
    ['markup as an error', /code=[^&]+/, 'error=<script>&error_description=<script>'],
  ])('refuses %s', async (_, pattern, replacement) => {
    const { authorize, send, identify, cookie, log } = open();
    const response = await send((await authorize('viewer')).replace(pattern, replacement));
    expect([400, 403]).toContain(response.status);
    expect((await response.text()) + JSON.stringify(log.mock.calls)).not.toContain('<script');
    expect(await identify(cookie())).toBeNull();
  });

  it("refuses another browser's address, and its code under one's own state", async () => {
    const [first, second] = [open(), open()];
    const [theirs, ours] = [
      new URL(await first.authorize('viewer')),
      new URL(await second.authorize('many')),
    ];
    expect((await second.send(theirs.href)).status).toBe(400);
    ours.searchParams.set('code', theirs.searchParams.get('code')!);
    expect((await second.send(ours.href)).status).toBe(400);
  });

  it('refuses a replay, and an attempt that has expired', async () => {
    const { authorize, send, cookie, log } = open();
    const [callback, headers] = [await authorize('viewer'), { Cookie: cookie() }];
    expect((await send(callback)).status).toBe(303);
    await send(callback, { headers });
    expect(log).toHaveBeenLastCalledWith('sign-in-failed', {
      reason: 'exchange-failed',
      cause: 'invalid_grant',
    });
    advance(16 * 60_000);
    await send(callback, { headers });
    expect(log).toHaveBeenLastCalledWith('sign-in-failed', { reason: 'unknown-attempt' });
  });
});

describe('a session', () => {
  it('ends after its hours', async () => {
    const { signIn, identify, cookie } = open({ sessionHours: 2 });
    await signIn('viewer');
    advance(3_600_000);
    advance((await identify(cookie()))!.expiresAt! - Date.now());
    expect(await identify(cookie())).toBeNull();
    advance(-3_700_000);
    expect(await identify(cookie())).not.toBeNull();
  });

  it('is void when altered or cut anywhere', async () => {
    const { signIn, identify, cookie } = open();
    await signIn('viewer');
    const good = cookie();
    for (let at = good.indexOf('='); at < good.length; at++) {
      const other = String.fromCharCode(good.charCodeAt(at) + 1);
      expect(await identify(good.slice(0, at) + other + good.slice(at + 1))).toBeNull();
      expect(await identify(good.slice(0, at))).toBeNull();
    }
  });

  it('is void without its second part or its prefix, and an attempt is none', async () => {
    const { signIn, send, identify, cookie, jar } = open();
    await send('/auth/sign-in');
    expect(await identify(`__Host-aso-ready-session-0=${[...jar.values()][0]}`)).toBeNull();
    await signIn('many');
    expect(await identify(cookie().replaceAll('__Host-', ''))).toBeNull();
    expect(jar.delete('__Host-aso-ready-session-1')).toBe(true);
    expect(await identify(cookie())).toBeNull();
  });

  it.each([
    ['key', { cookieKey: randomBytes(32) }],
    ['issuer', { issuer: `${provider.issuer}/other` }],
    ['client', { clientId: provider.publicClientId }],
    ['user claim', { userClaim: 'email' }],
  ])('is void under another %s', async (_, changes) => {
    const { signIn, cookie } = open();
    await signIn('viewer');
    expect(await open(changes).identify(cookie())).toBeNull();
  });
});

describe('signing out', () => {
  it.each<Record<string, string>>([{ Origin: ORIGIN }, { Origin: 'null', 'Sec-Fetch-Site': 'same-origin' }])(
    'clears the session and stays out, given %j',
    async (headers) => {
      const { signIn, follow, jar } = open();
      await signIn('many');
      const { url, response } = await follow('/auth/sign-out', { method: 'POST', headers });
      expect([url, response.status, ...jar.keys()]).toEqual([
        `${ORIGIN}/auth/signed-out`,
        200,
        '__Host-aso-ready-signed-out',
      ]);
    },
  );

  it("voids that browser's cookies, earlier ones too, and asks for a fresh sign-in once", async () => {
    const onEnd = vi.fn();
    const gate = openGate(settings, () => {}, onEnd);
    const identify = (Cookie: string) => gate.identify(new Request(ORIGIN, { headers: { Cookie } }));
    const [own, other] = [createBrowser(ORIGIN, [gate]), createBrowser(ORIGIN, [gate])];
    const promptOf = async () =>
      new URL((await own.send('/auth/sign-in')).headers.get('Location')!).searchParams.get('prompt');
    await other.signIn('viewer');
    await own.signIn('viewer');
    const first = own.cookie();
    await own.signIn('viewer', '/auth/sign-in');
    const second = own.cookie();
    const { sessionId } = (await identify(first))!;

    await own.send('/auth/sign-out', { method: 'POST', headers: { Origin: ORIGIN } });
    expect([await identify(first), await identify(second), onEnd.mock.calls]).toEqual([
      null,
      null,
      [[sessionId]],
    ]);
    expect(await identify(other.cookie())).toMatchObject({ name: 'viewer' });
    expect(await promptOf()).toBe('login');
    expect((await own.signIn('viewer')).response.status).toBe(200);
    expect(await promptOf()).toBeNull();
  });

  it.each<[string, RequestInit, number]>([
    ['/auth/sign-out', { headers: { Origin: ORIGIN } }, 405],
    ['/auth/sign-out', { method: 'POST' }, 403],
    ['/auth/sign-out', { method: 'POST', headers: { Origin: ELSEWHERE } }, 403],
    ['/auth/sign-out', { method: 'POST', headers: { 'Sec-Fetch-Site': 'same-site' } }, 403],
    ['/auth/signed-out', {}, 303],
    ['/auth/other', {}, 404],
  ])('does not happen at %s with %j', async (path, init, status) => {
    const { signIn, send, jar } = open();
    await signIn('viewer');
    expect([(await send(path, init)).status, jar.size]).toEqual([status, 1]);
  });
});

describe('a provider that is down', () => {
  it('is tried again, at start and later, and ends no session', async () => {
    provider.setDown(true);
    const { follow, signIn, send } = open();
    const { response } = await follow('/plan');
    expect(response.status).toBe(503);
    expect(await response.text()).toContain('/auth/sign-in?return=%2Fplan');

    provider.setDown(false);
    expect((await signIn('viewer')).response.status).toBe(200);

    provider.setDown(true);
    advance(REUSE_MS);
    expect([(await send('/auth/sign-in')).status, (await send('/')).status]).toEqual([503, 200]);
  });

  it('is named as the cause in the middle of a sign-in', async () => {
    const { authorize, send } = open();
    const callback = await authorize('viewer');
    provider.setDown(true);
    expect((await send(callback)).status).toBe(503);
  });
});
