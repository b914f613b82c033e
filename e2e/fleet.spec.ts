import { expect, test } from '@playwright/test';
import { borrowControlPlane, startControlPlane, type ControlPlane } from '../test/support/control-plane';
import { rebuiltCrd } from '../test/support/crds';
import { resourceGroup } from '../test/support/fixtures';
import { fleetKubeconfig } from '../test/support/kubeconfig';
import { violationsOn } from './support/axe';
import { outlineOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

let east: ControlPlane;
let west: ControlPlane;

const dashboard = serveDashboard(async () => {
  [east, west] = await Promise.all([borrowControlPlane(), startControlPlane()]);
  for (const [{ admin }, name, release] of [
    [east, 'rg-east', 'v2.18.0'],
    [west, 'rg-west', 'v2.19.0'],
  ] as const) {
    await admin.installOperator();
    await admin.installCrds([rebuiltCrd('resources/ResourceGroup', release)]);
    await admin.create(resourceGroup(name));
  }
  const kubeconfig = fleetKubeconfig({ east: east.cluster, west: west.cluster });
  return ['--kubeconfig', kubeconfig, '--all-contexts', '--auth', 'none'];
});
test.afterAll(() => Promise.all([east.stop(), west.stop()]));

test('of two clusters, one that is killed is a row with a gap, and the other goes on', async ({ page }) => {
  await page.goto(`${dashboard.url}/fleet`);
  await expect(page.getByRole('region', { name: 'There is no sign-in' })).toBeVisible();
  const rows = page.getByRole('table', { name: 'Fleet' }).locator('tbody');
  await expect(rows).toHaveText([
    /^eastReadyv2\.18\.0v2\.20\.0v2\.20\.0/,
    /^westReadyv2\.19\.0v2\.20\.0v2\.20\.0/,
  ]);

  await west.killApiServer();
  await expect(rows).toHaveText([/^eastReady/, /^west.*Incomplete.*at most v2\.20\.0.*unreachable/]);
  await expect(verdictOf(page)).toHaveText('Incomplete');
  for (const [colorScheme, width] of [
    ['dark', 390],
    ['light', 1440],
  ] as const) {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    expect(await violationsOn(page)).toEqual([]);
  }

  await rows.getByRole('link', { name: 'east' }).click();
  await expect(verdictOf(page)).toHaveText('Ready');
  await expect.poll(() => outlineOf(page)).toEqual([expect.stringContaining('rg-east')]);
  await east.admin.create(resourceGroup('later'));
  await expect(rowOf(page, 'later')).toBeVisible();

  await page.getByLabel('Cluster', { exact: true }).selectOption('west');
  await expect(rowOf(page, 'rg-west')).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await page.goBack();
  await expect(rowOf(page, 'rg-east')).toBeVisible();
});
