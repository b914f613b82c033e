import { spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { COMMAND } from '../test/support/serve';
import { outlineOf, panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

const dashboard = serveDashboard(() => ['--demo']);

test('the demo says what it is, and shows its verdict and its gap', async ({ page }) => {
  const complaints: string[] = [];
  page
    .on('console', (message) => complaints.push(message.text()))
    .on('pageerror', (error) => complaints.push(error.message));
  await page.goto(dashboard.url);
  await expect(page.getByRole('banner')).toContainText('Demo data');
  await expect(verdictOf(page)).toHaveText('Blocked');
  await expect(page.getByRole('region', { name: 'Not checked' })).toContainText('vaults.keyvault.azure.com');
  expect(complaints).toEqual([]);
});

test('a finding on a CRD opens to its way through, and a panel shows what a deletion reaches', async ({
  page,
}) => {
  await page.goto(dashboard.url);
  const installation = page.getByRole('region', { name: 'Installation' });
  await installation.getByText('of the CRD managedclusters.containerservice.azure.com').click();
  await expect(installation.getByText('asoctl clean crds)').first()).toBeVisible();

  await rowOf(page, 'aks-prod').click();
  await expect(panelOf(page).getByRole('link', { name: 'Upstream' }).first()).toHaveAttribute(
    'href',
    /breaking-changes-v2.8.0/,
  );
  await expect(panelOf(page).getByRole('link', { name: 'Open in the Azure portal' })).toHaveAttribute(
    'href',
    /^https:\/\/portal\.azure\.com\/.*\/aks-prod$/,
  );
  const reach = panelOf(page).getByRole('region', { name: 'Cascading delete' });
  await reach.getByText('4 resources in Azure').click();
  await expect(reach.getByRole('listitem').filter({ hasText: 'aks-prod-win' })).toContainText(
    'Deleted in Azure',
  );
});

test('only the rows in view are drawn, and the keyboard reaches the last', async ({ page }) => {
  await page.goto(dashboard.url);
  await page.getByRole('treegrid').press('End');
  await expect(rowOf(page, 'shipping-secrets-user')).toBeInViewport();
  expect((await outlineOf(page)).length).toBeLessThan(60);

  await page.keyboard.press('Enter');
  await expect(panelOf(page)).toContainText('Owner unreadable');
  await page.keyboard.press('Escape');
  await expect(panelOf(page)).toHaveCount(0);
});

test('a search keeps the ancestors of a match, and survives a reload', async ({ page }) => {
  const expected = [
    'ResourceGroup rg-compute',
    '-ManagedCluster aks-prod',
    '--ManagedClustersAgentPool aks-prod-win',
  ];
  await page.goto(dashboard.url);
  await page.getByRole('searchbox').pressSequentially('agentpool win');
  await expect.poll(() => outlineOf(page)).toEqual(expected);
  await page.reload();
  await expect(page.getByRole('searchbox')).toHaveValue('agentpool win');
  await expect.poll(() => outlineOf(page)).toEqual(expected);

  await page.getByLabel('Namespace', { exact: true }).selectOption('search');
  await page.getByRole('button', { name: 'Clear the filters' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('a filter tells a missing owner from an unready one, and Back undoes it', async ({ page }) => {
  await page.goto(dashboard.url);
  await page.getByLabel('Health').selectOption('unready');
  await expect(rowOf(page, 'refunds')).toContainText('Owner missing');
  await expect(rowOf(page, 'search-trial-db-vectors')).toContainText('Owner not healthy');
  await expect(rowOf(page, 'aks-prod')).toHaveCount(0);
  await page.goBack();
  await expect(rowOf(page, 'aks-prod')).toBeVisible();
});

test('branches close and open, and a closed one still shows what is under it', async ({ page }) => {
  await page.goto(dashboard.url);
  await page.getByRole('button', { name: 'Collapse all' }).click();
  await expect(rowOf(page, 'aks-prod')).toHaveCount(0);
  await expect(rowOf(page, 'rg-compute')).toContainText('7 blockers');
  await page.getByRole('button', { name: 'Expand rg-compute' }).click();
  await expect(rowOf(page, 'aks-prod')).toHaveAttribute('aria-expanded', 'false');
});

test('an unknown target in the address is explained', async ({ page }) => {
  await page.goto(`${dashboard.url}/?target=9.9`);
  await expect(page.getByRole('main')).toContainText('does not list v9.9.0');
  await page.getByRole('button', { name: 'Use the default target' }).click();
  await expect(verdictOf(page)).toHaveText('Blocked');
});

test('the API gives the report that the command prints', async ({ request }) => {
  const { status, stdout } = spawnSync(
    process.execPath,
    [COMMAND, 'check', '--demo', '--target', '2.9', '-o', 'json'],
    { encoding: 'utf8' },
  );
  const printed = JSON.parse(stdout);
  const served = await (await request.get(`${dashboard.url}/api/v1/report?target=2.9`)).json();
  expect(status).toBe(3);
  expect(served).toEqual({ ...printed, sources: [{ ...printed.sources[0], readAt: expect.any(String) }] });
});

test('the server refuses a foreign Host, a bad parameter and an unknown id', async ({ request }) => {
  const statusOf = async (path: string, headers = {}) =>
    (await request.get(`${dashboard.url}${path}`, { headers })).status();
  for (const path of ['/', '/api/v1/report', '/icon.svg'])
    expect(await statusOf(path, { Host: 'other.example' })).toBe(403);
  expect(await statusOf('/api/v1/report?target=soon')).toBe(400);
  expect(await statusOf('/api/v1/report?refresh=maybe')).toBe(400);
  expect(await statusOf('/api/v1/resources/none')).toBe(404);
});

test('a second server on the same port exits 1 and says why', () => {
  const { status, stderr } = spawnSync(
    process.execPath,
    [COMMAND, 'serve', '--demo', '--port', new URL(dashboard.url).port],
    { encoding: 'utf8', timeout: 60_000 },
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('it is in use')]);
});
