import { expect, test } from '@playwright/test';
import { borrowControlPlane, type ControlPlane } from '../test/support/control-plane';
import {
  applied,
  managedCluster,
  manifest,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  windowsProfile,
} from '../test/support/fixtures';
import { hasReferenceData, realCrds } from '../test/support/upstream';
import { startWebhook } from '../test/support/webhook';
import { outlineOf, panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

test.skip(!hasReferenceData, "needs upstream's CRD bundles");
test.describe.configure({ mode: 'serial' });

const GROUP_ID = `${SUBSCRIPTION}/resourceGroups/rg`;
const group = resourceGroup('rg', { annotations: { 'serviceoperator.azure.com/resource-id': GROUP_ID } });
const aks = applied(managedCluster('v1api20231001', windowsProfile()));
const objects = [
  group,
  aks,
  storageAccount('files'),
  manifest('storage/v1api20230101/StorageAccountsBlobService', 'blobs', { owner: { name: 'files' } }),
  manifest('storage/v1api20220901/StorageAccountsBlobServicesContainer', 'uploads', {
    owner: { name: 'blobs' },
  }),
  roleAssignment('reader', { group: 'storage.azure.com', kind: 'StorageAccount', name: 'files' }),
  storageAccount('logs', { owner: { armId: GROUP_ID.toUpperCase() } }),
  storageAccount('shared', { owner: { armId: `${SUBSCRIPTION}/resourceGroups/elsewhere` } }),
];

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;

const dashboard = serveDashboard(async () => {
  [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
  await plane.admin.installOperator();
  await plane.admin.installCrds(realCrds('v2.7.0', objects).map(webhook.attach));
  await Promise.all(objects.map(plane.admin.create));
  await plane.admin.setStatus(group, {
    conditions: [
      { type: 'Ready', status: 'True', reason: 'Succeeded', lastTransitionTime: '2024-05-01T00:00:00Z' },
    ],
  });
  await plane.admin.setStatus(aks, {
    conditions: [
      {
        type: 'Ready',
        status: 'False',
        severity: 'Error',
        reason: 'InvalidParameter',
        message: `ERROR CODE: PasswordTooWeak ${PASSWORD} is too weak`,
        lastTransitionTime: '2024-05-01T00:00:00Z',
      },
    ],
  });
  return ['--kubeconfig', plane.kubeconfig()];
});
test.afterAll(() => Promise.all([plane.stop(), webhook.stop()]));

test('a cluster on v2.7.0 shows each resource under its owner', async ({ page }) => {
  await page.goto(dashboard.url);
  await expect(page.getByRole('region', { name: 'Upgrade' }).getByRole('paragraph').nth(1)).toHaveText(
    'v2.7.0',
  );
  await expect
    .poll(() => outlineOf(page))
    .toEqual([
      'ResourceGroup rg',
      '-ManagedCluster aks',
      '-StorageAccount files',
      '--RoleAssignment reader',
      '--StorageAccountsBlobService blobs',
      '---StorageAccountsBlobServicesContainer uploads',
      '-StorageAccount logs',
      'Azure resourceGroups/elsewhere',
      '-StorageAccount shared',
    ]);
  await expect(rowOf(page, 'rg')).toContainText(/Healthy.*aks.*2 blockers under it/);
  await expect(rowOf(page, 'logs')).toContainText('Owner given by ARM ID');
  await expect(rowOf(page, 'uploads')).toContainText('v1api20220901');

  await rowOf(page, 'uploads').click();
  await expect(panelOf(page)).toContainText(
    `${GROUP_ID}/providers/Microsoft.Storage/storageAccounts/files/blobServices/default/containers/uploads`,
  );
});

test('2.8.0 blocks the ManagedCluster, and its password is in no response', async ({ page }) => {
  const bodies = new Map<string, string>();
  await page.route(
    (url) => !url.pathname.endsWith('/events'),
    async (route) => {
      const response = await route.fetch();
      bodies.set(route.request().url(), await response.text());
      await route.fulfill({ response });
    },
  );
  await page.goto(`${dashboard.url}/?target=2.7`);
  await expect(verdictOf(page)).toHaveText('Ready');

  await page.getByRole('radio', { name: 'v2.8.0: 1 new blocker' }).click();
  await expect(verdictOf(page)).toHaveText('Blocked');
  await expect(rowOf(page, 'aks')).toContainText(/InvalidParameter.*blocker: Field changes type v2.8/);
  await rowOf(page, 'aks').click();
  await expect(panelOf(page)).toContainText(
    'spec.windowsProfile.adminPassword must be a reference to a Secret',
  );
  await expect(panelOf(page)).toContainText('ERROR CODE: PasswordTooWeak <masked>');
  await expect(panelOf(page).getByRole('region', { name: /^YAML/ })).toContainText('adminPassword: <masked>');
  await page.unrouteAll({ behavior: 'wait' });

  expect([...bodies.keys()]).toEqual(
    expect.arrayContaining([
      expect.stringContaining('/api/v1/rows'),
      expect.stringContaining('/api/v1/resources/'),
    ]),
  );
  expect(
    [...bodies].filter(([url, body]) => !url.startsWith(dashboard.url) || body.includes(PASSWORD)),
  ).toEqual([]);
  expect(dashboard.log()).not.toContain(PASSWORD);
});
