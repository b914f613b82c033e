import { expect, test, type Page } from '@playwright/test';
import { startControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import { managedCluster, resourceGroup, storageAccount } from '../test/support/fixtures';
import { startServe } from '../test/support/serve';
import { startWebhook } from '../test/support/webhook';
import { panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

test.describe.configure({ mode: 'serial' });

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
let page: Page;
let loads = 0;

const crdsAt = (release: string, types = ['resources/ResourceGroup', 'storage/StorageAccount']) =>
  types.map((type) => webhook.attach(rebuiltCrd(type, release)));

const dashboard = serveDashboard(async () => {
  [plane, webhook] = await Promise.all([startControlPlane(), startWebhook()]);
  await plane.admin.installOperator();
  await plane.admin.installCrds(crdsAt('v2.5.0'));
  await plane.admin.create(resourceGroup());
  return ['--kubeconfig', plane.kubeconfig(), '--target', '2.20'];
});

// One page for all the tests, so that they show that it never needs a reload.
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  page.on('load', () => (loads += 1));
  await page.goto(dashboard.url);
});
test.afterAll(() => Promise.all([page.close(), plane.stop(), webhook.stop()]));

async function expectToFollow(name: string) {
  const account = storageAccount(name);
  await plane.admin.create(account);
  await expect(rowOf(page, name)).toContainText('Owner not healthy');
  await rowOf(page, name).click();

  const condition = { type: 'Ready', status: 'False', severity: 'Error', reason: 'QuotaExceeded' };
  await plane.admin.setStatus(account, {
    conditions: [{ ...condition, lastTransitionTime: '2024-05-01T00:00:00Z' }],
  });
  await expect(rowOf(page, name)).toContainText('QuotaExceeded');
  await expect(panelOf(page)).toContainText('Ready=False QuotaExceeded');

  await plane.admin.remove(account);
  await expect(rowOf(page, name)).toHaveCount(0);
  await expect(panelOf(page)).toContainText('was deleted');
  await expect(page.getByRole('banner')).toContainText('Live');
  expect(loads).toBe(1);
}

test('a created, a changed and a deleted object show without a reload', async () => {
  await expect(verdictOf(page)).toHaveText('Ready');
  await expectToFollow('first');
});

test('while the API server is away the last data stays, with its age and no ready; then it goes on', async () => {
  await plane.killApiServer();
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await expect(page.getByRole('region', { name: /does not answer in time/ })).toContainText(
    'under a minute ago',
  );
  await expect(page.getByRole('region', { name: 'Not checked' })).toContainText('unreachable');
  await expect(rowOf(page, 'rg')).toBeVisible();

  await plane.restartApiServer();
  await expect(verdictOf(page)).toHaveText('Ready', { timeout: 60_000 });
  await expectToFollow('second');
});

test('a CRD upgrade that changes the storage version is followed, and so is a new CRD', async () => {
  await plane.admin.create(storageAccount('older'));
  const storageOf = (release: string) =>
    crdsAt(release).map(({ spec }) => spec.versions.find(({ storage }) => storage)!.name);
  expect(storageOf('v2.19.0')).not.toEqual(storageOf('v2.5.0'));
  for (const crd of crdsAt('v2.19.0')) await plane.admin.replaceCrd(crd);
  await expect(page.getByRole('region', { name: 'Upgrade' })).toContainText(/Installed\s*v2\.19\.0/);
  await expect(rowOf(page, 'older')).toBeVisible();
  await expectToFollow('third');

  const aks = managedCluster('v1api20240901');
  await plane.admin.installCrds(crdsAt('v2.19.0', ['containerservice/ManagedCluster']));
  await plane.admin.create(aks);
  await expect(rowOf(page, 'aks')).toBeVisible();
  expect(loads).toBe(1);
});

test('a page whose server has gone says so and withholds ready, until it is back', async ({ page: own }) => {
  const flags = ['--kubeconfig', plane.kubeconfig()];
  const first = await startServe(flags);
  await own.goto(first.url);
  await expect(verdictOf(own)).toHaveText('Ready');
  await first.stop();
  await expect(verdictOf(own)).toHaveText('Incomplete');
  await expect(own.getByRole('banner')).toContainText('Disconnected');
  await expect(rowOf(own, 'rg')).toBeVisible();

  await plane.admin.create(storageAccount('meanwhile'));
  const second = await startServe([...flags, '--port', new URL(first.url).port]);
  try {
    await expect(rowOf(own, 'meanwhile')).toBeVisible();
    await expect(verdictOf(own)).toHaveText('Ready');
  } finally {
    await second.stop();
  }
});
