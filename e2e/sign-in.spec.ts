import { expect, test, type Browser } from '@playwright/test';
import { borrowControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import { resourceGroup, storageAccount } from '../test/support/fixtures';
import { freePort } from '../test/support/loopback';
import { NGINX, NO_NGINX, startNginx } from '../test/support/nginx';
import { startProvider, type TestProvider } from '../test/support/provider';
import { violationsOn } from './support/axe';
import { outlineOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

test.skip(!NGINX, NO_NGINX);

let plane: ControlPlane;
let provider: TestProvider;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let port: number;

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
  const signIn = provider.flags(`http://127.0.0.1:${port}`);
  return ['--kubeconfig', plane.kubeconfig(), ...signIn, '--auditor-group', 'auditors'];
});
test.beforeAll(async () => void (nginx = await startNginx(dashboard.url, { port })));
test.afterAll(() => Promise.all([nginx, provider, plane].map((server) => server.stop())));

async function signIn(browser: Browser, account: string, address = '/') {
  const page = await (await browser.newContext()).newPage();
  const complaints: string[] = [];
  page.on('console', (message) => /Content.Security/.test(message.text()) && complaints.push(message.text()));
  await page.goto(`${nginx.url}${address}`);
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('banner')).toContainText(account);
  return { page, complaints };
}

test('two viewers sign in behind nginx, see their own trees, and follow them live', async ({ browser }) => {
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
  expect([...a.complaints, ...b.complaints]).toEqual([]);
  expect(await violationsOn(a.page)).toEqual([]);
});

test('an auditor lands on the view that they asked for, sees everything, and signs out', async ({
  browser,
}) => {
  const { page } = await signIn(browser, 'auditor', '/?layout=table');
  await expect(page).toHaveURL(`${nginx.url}/?layout=table`);
  for (const name of ['rg-a', 'rg-b']) await expect(rowOf(page, name)).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Ready');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading')).toHaveText('You are signed out');
  expect((await page.request.get(`${nginx.url}/api/v1/report`)).status()).toBe(401);
});

test('a page whose sign-in has ended says so, and withholds ready', async ({ browser }) => {
  const { page } = await signIn(browser, 'auditor');
  await expect(verdictOf(page)).toHaveText('Ready');
  await page.context().clearCookies({ name: /^aso-ready/ });
  await plane.admin.create(resourceGroup('later'));
  await expect(page.getByRole('region', { name: 'Your sign-in has ended' })).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await page.getByRole('button', { name: 'Sign in again' }).click();
  await expect(rowOf(page, 'later')).toBeVisible();
});

test('a viewer whose groups were left out of the token is told so', async ({ browser }) => {
  const { page } = await signIn(browser, 'crowded');
  await expect(page.getByRole('region', { name: 'Your groups are unknown' })).toBeVisible();
});
