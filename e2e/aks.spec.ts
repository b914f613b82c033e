import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { split } from 'shlex';
import { startAzureRbac } from '../test/support/azure-rbac';
import { startControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import { resourceGroup } from '../test/support/fixtures';
import { freePort } from '../test/support/loopback';
import { NGINX, startNginx } from '../test/support/nginx';
import { provideOauth2Proxy, startOauth2Proxy } from '../test/support/oauth2-proxy';
import { startProvider, type TestProvider } from '../test/support/provider';
import { removeScratchFolders, scratchFolder } from '../test/support/scratch';
import { startServe, type Served } from '../test/support/serve';
import { createBrowser } from '../test/support/sign-in';
import { outlineOf, rowOf } from './support/dashboard';

test.skip(!NGINX || !provideOauth2Proxy(), 'nginx or oauth2-proxy is not installed');

const BLOCKS = [...readFileSync('docs/deployment.md', 'utf8').matchAll(/^```\w+\n(.*?)^```/gms)];
const SECRET = randomUUID();
const [TEAM_B, ADMIN] = [randomUUID(), randomUUID()];
/** By `sub`, which names nobody in the cluster. */
const ACCOUNTS = {
  // A RoleBinding names her UPN, and Azure RBAC one of her groups.
  ann: { upn: 'ann@example.com', oid: randomUUID(), groups: [randomUUID(), TEAM_B] },
  admin: { upn: 'admin@example.com', oid: ADMIN },
  guest: { oid: randomUUID() },
};

let plane: ControlPlane;
let provider: TestProvider;
let dashboard: Served;
let folder: string;
let port: number;
let origin: string;
const running: { stop: () => unknown }[] = [];

function started<Server extends (typeof running)[number]>(server: Server) {
  running.push(server);
  return server;
}

/** The manual's block that has `marker`, with this test's addresses and secrets for its placeholders. */
function printed(marker: string, more: Record<string, string> = {}) {
  const places = {
    'https://tools.example.com': origin,
    'https://login.microsoftonline.com/TENANT_ID/v2.0': provider.issuer,
    APPLICATION_ID: provider.clientId,
    THE_SECRET: SECRET,
    '/etc/sign-in': folder,
    ...more,
  };
  const [, block] = BLOCKS.find(([, text]) => text.includes(marker))!;
  return Object.entries(places).reduce((text, [from, to]) => text.replaceAll(from, to), block);
}

const argumentsOf = (command: string) => split(command.replaceAll('\\\n', '')).slice(1);

function runOauth2Proxy(own: number, headers: string) {
  const places = { '0.0.0.0:4180': `127.0.0.1:${own}`, 'http://aso-ready': dashboard.url };
  const cwd = scratchFolder({
    'oauth2-proxy.yaml': printed('providers:', places) + printed(headers, places),
  });
  return startOauth2Proxy(argumentsOf(printed('--alpha-config')), cwd, own);
}

const RECIPES = {
  'oauth2-proxy': async () => [await runOauth2Proxy(port, 'injectRequestHeaders')],
  async 'nginx, which asks oauth2-proxy'() {
    const own = await freePort();
    const places = { 'oauth2-proxy:4180': `127.0.0.1:${own}`, 'http://aso-ready': dashboard.url };
    const locations = printed('auth_request', places);
    return [await runOauth2Proxy(own, 'injectResponseHeaders'), await startNginx('', { port, locations })];
  },
};

test.beforeAll(async () => {
  const azure = started(await startAzureRbac({ [ADMIN]: '*', [TEAM_B]: 'team-b' }));
  [plane, provider, port] = await Promise.all([
    startControlPlane({ authorizer: azure.url }).then(started),
    startProvider(ACCOUNTS).then(started),
    freePort(),
  ]);
  origin = `http://127.0.0.1:${port}`;
  const { admin } = plane;
  await admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.19.0')]);
  for (const team of ['a', 'b', 'c']) {
    await admin.createNamespace(`team-${team}`);
    await admin.create(resourceGroup(`rg-${team}`, { namespace: `team-${team}` }));
  }
  await admin.grant(ACCOUNTS.ann.upn, [{ apiGroups: ['*'], resources: ['*'] }], 'team-a');

  const cookieKey = randomUUID().slice(4);
  folder = scratchFolder({
    'proxy-secret': SECRET,
    'client-secret': provider.clientSecret,
    'cookie-key': cookieKey,
  });
  const flags = argumentsOf(printed('--auth proxy', { '0.0.0.0': '127.0.0.1' })).slice(1);
  dashboard = started(await startServe([...flags, '--kubeconfig', plane.kubeconfig()]));
});
test.afterAll(async () => {
  for (const server of running.reverse()) await server.stop();
  removeScratchFolders();
});

async function signIn(page: Page, account: string) {
  await page.getByRole('button', { name: /^Sign in with/ }).click();
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

for (const [index, [name, start]] of Object.entries(RECIPES).entries())
  test(`behind ${name}, as the manual prints it`, async ({ page, context }) => {
    const servers = await start();
    try {
      // No header of the client's own may count.
      await context.setExtraHTTPHeaders({ 'X-Forwarded-Oid': ADMIN, 'X-Forwarded-Groups': ADMIN });
      expect((await context.request.get(`${origin}/aso/api/v1/report`)).ok()).toBe(false);
      await page.goto(`${origin}/aso/?layout=table&q=rg`);
      await signIn(page, 'ann');
      await expect(page).toHaveURL(`${origin}/aso/?layout=table&q=rg`);
      await expect(page.getByRole('banner')).toContainText(ACCOUNTS.ann.upn);
      for (const own of ['rg-a', 'rg-b']) await expect(rowOf(page, own)).toBeVisible();
      expect((await outlineOf(page)).join()).not.toContain('rg-c');
      await plane.admin.create(resourceGroup(`rg-live-${index}`, { namespace: 'team-b' }));
      await expect(rowOf(page, `rg-live-${index}`)).toBeVisible();

      await context.clearCookies();
      await page.getByRole('button', { name: 'Rescan' }).click();
      await expect(page.getByRole('status')).toContainText('Your sign-in has ended');
      await expect(page.getByRole('row')).toHaveCount(0);

      await page.getByRole('button', { name: 'Sign in again' }).click();
      await signIn(page, 'guest');
      await expect(page.getByRole('banner')).toContainText(ACCOUNTS.guest.oid);
      const report = await (await context.request.get(`${origin}/aso/api/v1/report`)).text();
      expect(JSON.parse(report).resources).toEqual([]);
      expect(dashboard.log()).toMatch(new RegExp(`access-denied .* oid="${ACCOUNTS.guest.oid}" groups=0`));
    } finally {
      await Promise.all(servers.map(({ stop }) => stop()));
    }
  });

test('Azure RBAC shows an administrator everything by the oid, and nothing to the same name without it', async () => {
  const headers = { 'X-Aso-Ready-Secret': SECRET, 'X-Forwarded-User': ACCOUNTS.admin.upn };
  const reportOf = async (more = {}) => (await dashboard.request('report', { ...headers, ...more })).text();
  expect(await reportOf({ 'X-Forwarded-Oid': ADMIN })).toContain('rg-c');
  expect(await reportOf()).not.toContain('rg-c');

  const own = String(await freePort());
  const url = `http://127.0.0.1:${own}`;
  const flags = [...provider.flags(url), '--port', own, '--oidc-user-claim', 'upn'];
  const oidc = started(await startServe([...flags, '--kubeconfig', plane.kubeconfig()]));
  const browser = createBrowser(url);
  await browser.send(await browser.authorize('admin'));
  expect(await (await oidc.request('report', { Cookie: browser.cookie() })).text()).toContain('rg-c');
});
