import { expect, test, type Browser, type Page } from '@playwright/test';
import { borrowControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import { resourceGroup, storageAccount } from '../test/support/fixtures';
import { freePort } from '../test/support/loopback';
import { NGINX, NO_NGINX, startNginx } from '../test/support/nginx';
import { startProvider, type TestProvider } from '../test/support/provider';
import { createBrowser } from '../test/support/sign-in';
import { violationsOn } from './support/axe';
import { outlineOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

test.skip(!NGINX, NO_NGINX);

let plane: ControlPlane;
let provider: TestProvider;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let port: number;
let home: string;

const dashboard = serveDashboard(async () => {
  [plane, provider, port] = await Promise.all([
    borrowControlPlane(),
    startProvider({
      'viewer-a': {},
      'viewer-b': {},
      auditor: { groups: ['auditors'] },
      crowded: { hasgroups: true },
    }),
    freePort(),
  ]);
  const { admin } = plane;
  await admin.installOperator();
  await admin.installCrds(
    ['resources/ResourceGroup', 'storage/StorageAccount'].map((type) => rebuiltCrd(type, 'v2.19.0')),
  );
  for (const team of ['a', 'b']) {
    const namespace = `team-${team}`;
    await admin.createNamespace(namespace);
    await admin.create(resourceGroup(`rg-${team}`, { namespace }));
    await admin.grant(`viewer-${team}`, [{ apiGroups: ['*'], resources: ['*'] }], namespace);
  }
  home = `http://127.0.0.1:${port}/tools/aso`;
  const signIn = provider.flags(`${home}/`);
  return ['--kubeconfig', plane.kubeconfig(), ...signIn, '--auditor-group', 'auditors'];
});
test.beforeAll(async () => {
  // Whatever leaves the path gets a 404.
  const locations = `location /tools/aso { proxy_pass ${dashboard.url}; } location / { return 404; }`;
  nginx = await startNginx(dashboard.url, { port, locations });
});
test.afterAll(() => Promise.all([nginx, provider, plane].map((server) => server.stop())));

const noticeOf = (page: Page) => page.getByRole('main').getByRole('status');

async function signIn(browser: Browser, account: string, address = '/') {
  const page = await (await browser.newContext()).newPage();
  const complaints: string[] = [];
  page.on('console', (message) => /Content.Security/.test(message.text()) && complaints.push(message.text()));
  page.on(
    'response',
    (answer) =>
      answer.status() === 404 && answer.url().startsWith(nginx.url) && complaints.push(answer.url()),
  );
  await page.goto(`${home}${address}`);
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('banner')).toContainText(account);
  return { page, complaints };
}

test('two viewers sign in under a path behind nginx, see their own trees, and follow them live', async ({
  browser,
}) => {
  const [a, b] = [await signIn(browser, 'viewer-a'), await signIn(browser, 'viewer-b')];
  await expect.poll(() => outlineOf(a.page)).toEqual([expect.stringContaining('rg-a')]);
  await expect.poll(() => outlineOf(b.page)).toEqual([expect.stringContaining('rg-b')]);
  await expect(verdictOf(a.page)).toHaveText('Incomplete');
  await expect(a.page.getByRole('region', { name: 'Not checked' })).toContainText('restricted');

  await plane.admin.create(storageAccount('files', { owner: { name: 'rg-a' } }, { namespace: 'team-a' }));
  await expect(rowOf(a.page, 'files')).toBeVisible();
  expect(await outlineOf(b.page)).toHaveLength(1);
  await rowOf(a.page, 'files').click();
  await expect(a.page.getByRole('complementary')).toContainText('rg-a');
  await b.page.getByRole('link', { name: 'Findings' }).click();
  await expect(b.page.getByRole('link', { name: 'Findings' })).toHaveAttribute('aria-current', 'page');
  await b.page.goto(`${home}/findings/?q=a`);
  await expect(b.page).toHaveURL(`${home}/findings?q=a`);
  expect([...a.complaints, ...b.complaints]).toEqual([]);
  expect(await violationsOn(a.page)).toEqual([]);
});

test('signing out clears every tab, voids a copied cookie, and Back asks the provider anew', async ({
  browser,
}) => {
  const { page, complaints } = await signIn(browser, 'auditor', '?layout=table');
  await expect(page).toHaveURL(`${home}/?layout=table`);
  for (const name of ['rg-a', 'rg-b']) await expect(rowOf(page, name)).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Ready');

  expect(await page.context().cookies(`${nginx.url}/tools/other`)).toEqual([]);
  const cookies = await page.context().cookies(home);
  const headers = { Cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') };
  const stream = await fetch(`${home}/api/v1/events`, { headers, signal: AbortSignal.timeout(40_000) });
  const second = await page.context().newPage();
  await second.goto(home);
  await expect(rowOf(second, 'rg-a')).toBeVisible();

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(`${home}/auth/signed-out`);
  await expect(page.getByRole('heading')).toHaveText('You are signed out');
  await expect(noticeOf(second)).toContainText('You are signed out');
  expect(await second.content()).not.toMatch(/rg-a|auditor|Live/);
  expect(await violationsOn(second)).toEqual([]);
  // It resolves only if the server ends the stream.
  expect(await stream.text()).toContain('revision');
  expect((await fetch(`${home}/api/v1/report`, { headers })).status).toBe(401);

  await page.goBack();
  await expect(page.getByLabel('Account')).toBeVisible();
  expect(complaints).toEqual([]);
});

test('a tab drops its data when its sign-in ends, or another user takes its place', async ({ browser }) => {
  const { page } = await signIn(browser, 'auditor');
  const context = page.context();
  await expect(verdictOf(page)).toHaveText('Ready');
  await context.clearCookies({ name: /^aso-ready/ });
  await plane.admin.create(resourceGroup('later'));
  await expect(noticeOf(page)).toContainText('Your sign-in has ended');
  expect(await page.content()).not.toContain('rg-b');
  await page.getByRole('button', { name: 'Sign in again' }).click();
  await expect(rowOf(page, 'later')).toBeVisible();

  const other = createBrowser(nginx.url);
  await other.send(await other.authorize('viewer-a', `${home}/`));
  await context.addCookies(
    [...other.jar].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/tools/aso' })),
  );
  await page.getByRole('link', { name: 'Findings' }).click();
  await expect(noticeOf(page)).toContainText('Another user has signed in');
  await page.getByRole('button', { name: 'Continue as that user' }).click();
  await expect(page.getByRole('banner')).toContainText('viewer-a');

  // As a proxy answers that sends every request on to its provider.
  await page.route('**/api/v1/**', (route) =>
    route.fulfill({ status: 302, headers: { Location: provider.issuer } }),
  );
  // A request that was still due may end the page before a click could.
  await plane.admin.create(resourceGroup('last', { namespace: 'team-a' }));
  await expect(noticeOf(page)).toContainText('Your sign-in has ended');
});

test('a viewer whose groups were left out of the token is told so', async ({ browser }) => {
  const { page } = await signIn(browser, 'crowded');
  await expect(page.getByRole('region', { name: 'Your groups are unknown' })).toBeVisible();
});
