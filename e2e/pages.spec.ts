import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { outlineOf, panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

const dashboard = serveDashboard(() => ['--demo']);

test('the strip sets the target, which follows to other pages, and Back undoes each step', async ({
  page,
}) => {
  await page.goto(dashboard.url);
  await page.getByRole('radio', { name: 'v2.11.0: 1 new blocker' }).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('2 blockers');
  await page.getByRole('link', { name: 'Plan' }).click();
  await expect(page.getByRole('heading', { name: 'demo: ASO v2.7.0 to v2.11.0' })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('treegrid')).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel('Target release')).toHaveValue('v2.20.0');
});

test('the table sorts both ways, and a filter by producer or rule narrows it', async ({ page }) => {
  await page.goto(dashboard.url);
  await page.getByRole('button', { name: 'Table' }).click();
  await page.getByLabel('Rule').selectOption('kind-removed');
  await page.getByLabel('Managed by').selectOption('Helm chart team-environment');
  await page.getByRole('button', { name: 'Name', exact: true }).click();
  await expect.poll(() => outlineOf(page)).toEqual(['ledger', 'ledger-legacy']);
  await page.getByRole('button', { name: 'Name', exact: true }).click();
  await page.reload();
  await expect(page.getByRole('columnheader', { name: 'Name', exact: true })).toHaveAttribute(
    'aria-sort',
    'descending',
  );
  await expect.poll(() => outlineOf(page)).toEqual(['ledger-legacy', 'ledger']);
});

test('the keyboard alone searches, folds, and follows a resource to its root cause', async ({ page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto(dashboard.url);
  await expect(verdictOf(page)).toBeVisible();
  await press('/');
  await page.keyboard.type('vectors');
  await expect.poll(() => outlineOf(page)).toHaveLength(3);
  await press('Enter');

  await press('ArrowLeft');
  await expect.poll(() => outlineOf(page)).toHaveLength(1);
  await press('ArrowRight');
  await expect.poll(() => outlineOf(page)).toHaveLength(3);
  await press('End', 'Enter');
  await panelOf(page)
    .getByRole('region', { name: 'Health' })
    .getByRole('button', { name: 'search-trial-db' })
    .press('Enter');
  await expect(panelOf(page)).toContainText('RESPONSE 409; ERROR CODE: SkuNotAvailable');
  await press('Escape');
  await expect(panelOf(page)).toHaveCount(0);
  await expect(page.getByRole('treegrid')).toBeFocused();
});

test('a panel follows a reference, and copies the ARM ID', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(`${dashboard.url}/?q=blob-hub-link`);
  await rowOf(page, 'blob-hub-link').click();
  const references = panelOf(page).getByRole('region', { name: /^References/ });
  await references.getByRole('button', { name: 'VirtualNetwork hub' }).click();
  await expect(references.getByRole('listitem')).toHaveText([
    /Used by.*blob/,
    /Used by.*postgres/,
    /Used by.*vault/,
  ]);
  await panelOf(page).getByRole('button', { name: 'Copy the ARM ID' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/\/virtualNetworks\/hub$/);
});

test('findings regroup, open to their resources, and export', async ({ page }) => {
  await page.goto(`${dashboard.url}/findings`);
  await page.getByRole('button', { name: 'By release' }).click();
  await expect(page.locator('#content h2').first()).toHaveText('Installation and CRDs');
  await page.getByRole('region', { name: 'v2.8.0' }).getByRole('button').first().click();
  await page.reload();
  await page.getByRole('button', { name: 'aks-platform/aks-prod' }).click();
  await expect(panelOf(page)).toContainText('<a Secret in this namespace>');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'CSV' }).click(),
  ]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
    'aso-ready-report.csv',
    expect.stringContaining('aks-prod'),
  ]);
});

test('the plan marks its forced stop, and copies a command whole', async ({ page, context, request }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(`${dashboard.url}/plan`);
  await expect(page.getByRole('listitem').filter({ hasText: 'Required stop' })).toContainText(
    'v2.16.0 to v2.17.0',
  );
  await expect(page.getByRole('row', { name: /^v2.8.0/ })).toContainText('owners of aks-platform');
  await expect(page.getByRole('heading', { name: 'What could destroy data' })).toBeVisible();
  const step = page
    .getByRole('listitem')
    .filter({ has: page.getByRole('button', { name: /^\d+\. Delete ManagedCluster/ }) })
    .last();
  await step.getByRole('button', { name: 'Copy the command' }).click();
  const { sources } = await (await request.get(`${dashboard.url}/api/v1/plan`)).json();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    sources[0].hops[0].steps[5].commands[0],
  );
});

test('the catalogue is searched, and leads to the resources that a change affects', async ({ page }) => {
  await page.goto(`${dashboard.url}/catalogue`);
  await expect(page.getByRole('region', { name: 'Upcoming' })).toContainText('Redis Enterprise');
  await page.getByRole('searchbox').fill('diskState');
  const change = page.getByRole('region', { name: 'v2.16.0' });
  await expect(page.locator('#content h2')).toHaveCount(1);
  await expect(change).toContainText('Undocumented upstream');
  await change.getByRole('link', { name: 'Affects 1 of yours' }).click();
  await expect.poll(() => outlineOf(page)).toEqual(['ResourceGroup rg-compute', '-Snapshot build-cache']);
});

test("a panel leads to a comparison that marks what the resource sets, and on to Azure's log", async ({
  page,
}) => {
  await page.goto(dashboard.url);
  await rowOf(page, 'aks-prod').click();
  await panelOf(page).getByRole('link', { name: 'Compare versions' }).click();
  await expect(page.getByLabel('From version')).toHaveValue('v1api20231001');
  await expect(page.getByLabel('To version')).toHaveValue('v1api20240901');
  await page.getByLabel('From version').selectOption('v1api20210501');
  await page.getByLabel('To version').selectOption('v1api20210501');
  await expect(page.getByRole('main')).toContainText('No field differs');

  // With the clock stopped, each step comes right after the last, however slow the machine.
  await page.clock.setFixedTime(Date.now());
  await page.goto(`${dashboard.url}/changelog`);
  await page.getByRole('searchbox').fill('containerservice/managedClusters/agent');
  await page.getByRole('link', { name: /^ManagedClustersAgentPool/ }).click();
  await expect(page.getByRole('region', { name: 'v1api20231001', exact: true })).toContainText('2 of yours');
  await page.getByRole('button', { name: "Azure's log" }).click();
  await expect(page.getByRole('main')).toContainText('Microsoft.ContainerService/managedClusters/agentPools');
  await expect(page.getByText(/^ASO v1api\d+/).first()).toBeVisible();
});

test('the rows are two keys from the top', async ({ page }) => {
  await page.goto(dashboard.url);
  await expect(rowOf(page, 'aks-prod')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Skip to the content' })).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treegrid')).toBeFocused();
});

test('a catalogue search leaves the chosen release, and a link opens its finding under the same target', async ({
  page,
}) => {
  await page.goto(`${dashboard.url}/catalogue?release=v2.16.0&target=v2.19.0`);
  await page.getByRole('searchbox').fill('TLS 1.3');
  await expect(page.getByRole('region', { name: 'v2.22.0' })).toContainText('raises the target to v2.22.0');
  await page.getByRole('searchbox').fill('GOMEMLIMIT');
  await page
    .getByRole('region', { name: 'v2.12.0' })
    .getByRole('link', { name: 'Affects your installation' })
    .click();
  await expect(page.getByRole('button', { name: /GOMEMLIMIT/, expanded: true })).toBeInViewport();
  await expect(page.getByLabel('Target release')).toHaveValue('v2.19.0');
});

test('the plan jumps to a step by keyboard, and Back returns to the place', async ({ page }) => {
  await page.goto(`${dashboard.url}/plan`);
  const steps = page.getByRole('radiogroup', { name: 'Steps' }).getByRole('radio');
  const stepAt = (number: number) => page.getByRole('button', { name: new RegExp(`^${number}\\. `) });
  await steps.nth(11).click();
  await expect(stepAt(11)).toBeInViewport();
  await page.keyboard.press('ArrowDown');
  await expect(steps.nth(12)).toBeChecked();
  await page.keyboard.press('Enter');
  await expect(stepAt(12)).toBeFocused();

  await stepAt(20).scrollIntoViewIfNeeded();
  await page.getByRole('link', { name: 'Catalogue' }).click();
  await expect(page.getByRole('region', { name: 'Upcoming' })).toBeVisible();
  await page.goBack();
  await expect(stepAt(20)).toBeInViewport();
  await page.goBack();
  await expect(stepAt(11)).toBeInViewport();
});
