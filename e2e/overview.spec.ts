import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { expect, test, type Browser, type Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { borrowControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import {
  applied,
  managedCluster,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../test/support/fixtures';
import { scratchFile } from '../test/support/scratch';
import { COMMAND } from '../test/support/serve';
import { violationsOn } from './support/axe';
import { rowOf, serveDashboard, verdictOf } from './support/dashboard';

test.describe.configure({ mode: 'serial' });

const SECRET = randomUUID();
const policy = (value: string) => ({ 'serviceoperator.azure.com/reconcile-policy': value });
const ownCredential = { 'serviceoperator.azure.com/credential-from': 'shop-identity' };

let plane: ControlPlane;

const dashboard = serveDashboard(async () => {
  plane = await borrowControlPlane();
  const { admin } = plane;
  await admin.installOperator();
  const types = ['resources/ResourceGroup', 'storage/StorageAccount', 'containerservice/ManagedCluster'];
  await admin.installCrds(types.map((type) => rebuiltCrd(type, 'v2.7.0')));
  for (const namespace of ['shop', 'platform']) await admin.createNamespace(namespace);
  for (const object of [
    resourceGroup('rg', {
      namespace: 'shop',
      annotations: { ...policy('detach-on-delete'), ...ownCredential },
    }),
    storageAccount('files', {}, { namespace: 'shop', annotations: policy('manage') }),
    resourceGroup('rg', { namespace: 'platform', annotations: policy('manage') }),
    managedCluster('v1api20231001', windowsProfile(), 'aks-prod', { namespace: 'platform' }),
    managedCluster('v1api20230202preview', {}, 'aks-trial', { namespace: 'platform' }),
  ])
    await admin.create(object.kind === 'ManagedCluster' ? applied(object) : object);
  const groups = types.map((type) => `${type.split('/')[0]}.azure.com`);
  await admin.grant('shopper', [{ apiGroups: groups, resources: ['*'] }], 'shop');
  return [
    '--kubeconfig',
    plane.kubeconfig(),
    '--auth',
    'proxy',
    '--proxy-secret-file',
    scratchFile(SECRET),
    '--auditor-group',
    'auditors',
  ];
});
test.afterAll(() => plane.stop());

function command(...args: string[]) {
  const flags = ['--kubeconfig', plane.kubeconfig(), '-o', 'json'];
  return JSON.parse(spawnSync(process.execPath, [COMMAND, ...args, ...flags], { encoding: 'utf8' }).stdout);
}

async function openAs(browser: Browser, user: string, groups = '') {
  const extraHTTPHeaders = {
    'X-Aso-Ready-Secret': SECRET,
    'X-Forwarded-User': user,
    'X-Forwarded-Groups': groups,
  };
  const page = await (await browser.newContext({ extraHTTPHeaders })).newPage();
  await page.goto(dashboard.url);
  return page;
}

const goTo = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Pages', exact: true }).getByRole('link', { name }).click();
const namesOn = (page: Page) => page.getByRole('table', { name: 'Inventory' }).locator('th[scope=row]');

/** Through the page's own client, since a download does not carry the headers that stand in for the proxy. */
async function exported(page: Page, format: string) {
  const href = await page.getByRole('link', { name: format, exact: true }).getAttribute('href');
  return (await page.request.get(new URL(href!, page.url()).href)).text();
}

async function exportedNames(page: Page) {
  const rows = parse<Record<string, string>>(await exported(page, 'CSV'), { columns: true });
  return rows.filter(({ record }) => record === 'resource').map(({ name }) => name);
}

test('the overview leads to the findings that the export and the command have', async ({ browser }) => {
  const { findings, teams, sources } = command('check');
  const page = await openAs(browser, 'carl', 'auditors');
  await goTo(page, 'Overview');
  expect(sources[0].reachable).toBe('v2.7.0');
  await expect(page.getByText('ASO cannot be upgraded to any newer release today.')).toBeVisible();
  await expect(page.getByRole('region', { name: 'What to do first' })).toContainText('For team platform');
  await expect(page.getByRole('link', { name: 'Team shop: Ready' })).toBeVisible();
  await expect(
    page.getByRole('region', { name: 'Resources by kind' }).locator('.recharts-rectangle'),
  ).toHaveCount(3);

  const early = findings.filter(({ severity, release }) => severity === 'blocker' && release === 'v2.8.0');
  await page.getByRole('link', { name: `v2.8.0: ${early.length} blocker` }).click();
  await expect(page.getByText('With these filters')).toContainText(`${early.length} blocker`);
  const saved = JSON.parse(await exported(page, 'JSON'));
  expect(saved.findings.map(({ id }) => id)).toEqual(early.map(({ id }) => id));
  expect(saved.filter.summary).toContain('severity blocker, release v2.8.0');

  await page.goBack();
  const { blockers } = teams.find(({ name }) => name === 'platform');
  await page.getByRole('link', { name: `Team platform: Blocked, ${blockers} blockers` }).click();
  await expect(page.getByRole('region', { name: 'Your team' })).toContainText(
    `Own verdict of team platform: Blocked${blockers} blockers`,
  );
  await page.getByRole('button', { name: 'By namespace' }).click();
  await expect(page.locator('#content h2')).toHaveText(['Namespace platform']);
  await goTo(page, 'Tree');
  await expect(page.getByText('3 of 5 resources')).toBeVisible();
  expect(await exportedNames(page)).toEqual(['aks-prod', 'aks-trial', 'rg']);
});

test('the inventory answers its three questions as its export and the command do', async ({ browser }) => {
  const page = await openAs(browser, 'carl', 'auditors');
  await goTo(page, 'Inventory');
  for (const [question, amount, ...flags] of [
    ['deleted in Azure', 4, '--where', 'onNamespaceDelete=deleted,unknown', '--group-by', 'namespace'],
    ['preview API', 1, '--where', 'stability=preview'],
    ['global credential', 4, '--where', 'credential=global', '--group-by', 'team'],
  ] as const) {
    const names = command('inventory', ...flags).resources.map(({ name }) => name);
    await page.getByRole('button', { name: question }).click();
    await expect(page.getByText(`${amount} of 5 resources`)).toBeVisible();
    await expect(namesOn(page)).toHaveText(names);
    expect(await exportedNames(page)).toEqual(names);
  }

  await page.getByRole('button', { name: 'Columns' }).click();
  await page.getByRole('checkbox', { name: 'Region' }).click();
  await expect(page.getByRole('columnheader').last()).toHaveText('Region');
  await page.getByRole('button', { name: 'Filter by a column' }).click();
  await page.getByLabel('Column', { exact: true }).selectOption('kind');
  await page.getByLabel('Value').fill('ManagedCluster');
  await page.keyboard.press('Enter');
  for (const order of ['ascending', 'descending']) {
    await page.getByRole('button', { name: 'Name', exact: true }).click();
    await expect(page.getByRole('columnheader').first()).toHaveAttribute('aria-sort', order);
  }
  await expect(namesOn(page)).toHaveText(['aks-trial', 'aks-prod']);
  expect(await exportedNames(page)).toEqual(['aks-trial', 'aks-prod']);
});

test('a team reads its own verdict, and a viewer with no rights is told so', async ({ browser }) => {
  const team = await openAs(browser, 'shopper');
  expect(command('check', '--team', 'shop').verdict).toBe('ready');
  await expect(team.getByRole('region', { name: 'Your team' })).toContainText(
    'Own verdict of team shop: Ready',
  );
  await expect(verdictOf(team)).toHaveText('Incomplete');
  await expect(team.getByRole('region', { name: 'Installation' })).toContainText('not visible to you');
  await expect(rowOf(team, 'files')).toBeVisible();
  expect(await exportedNames(team)).toEqual(['rg', 'files']);
  expect(await violationsOn(team)).toEqual([]);

  const stranger = await openAs(browser, 'stranger');
  await goTo(stranger, 'Plan');
  await expect(stranger).toHaveURL(/plan/);
  await expect(stranger.getByRole('region', { name: 'Verdict' })).toHaveText(
    /^IncompleteNo resource is visible to you/,
  );
  await expect(stranger.getByText('you get no findings and no plan')).toBeVisible();
});
