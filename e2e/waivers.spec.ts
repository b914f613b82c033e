import { expect, test } from '@playwright/test';
import { oldCluster, WAIVERS } from '../test/support/outputs';
import { scratchFile } from '../test/support/scratch';
import { panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

const dashboard = serveDashboard(() => [
  scratchFile(JSON.stringify(oldCluster()), 'aks.json'),
  '--waivers',
  scratchFile(JSON.stringify({ waivers: WAIVERS })),
]);

test('a waived blocker stays visible with its reason, and stale waivers are listed', async ({ page }) => {
  await page.goto(dashboard.url);
  await expect(verdictOf(page)).toHaveText('Ready');
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(/Ready\s*1 waived finding/);
  await expect(page.getByRole('region', { name: 'Waivers' }).getByRole('listitem')).toHaveText([
    /expired.*Was due long ago/,
    /unused.*Left from MariaDB/,
  ]);
  await expect(rowOf(page, 'aks')).toContainText('waived');
  await rowOf(page, 'aks').click();
  await expect(panelOf(page)).toContainText(/Waived until 2999-01-31\s*Moves next sprint/);
});
