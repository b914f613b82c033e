import { expect, test } from '@playwright/test';
import { dump } from 'js-yaml';
import { managedCluster } from '../test/support/fixtures';
import { scratchFile } from '../test/support/scratch';
import { panelOf, rowOf, serveDashboard } from './support/dashboard';

const MARKUP = '<img src=x onerror=alert(1)>';

const dashboard = serveDashboard(() => [
  scratchFile(`# AKS\n${dump(managedCluster('v1api20231001', {}, MARKUP))}`, 'aks.yaml'),
]);

test('a manifest shows its file and line, and markup in a name stays text', async ({ page }) => {
  await page.goto(dashboard.url);
  await expect(rowOf(page, 'rg')).toContainText('Not in these files');
  await expect(rowOf(page, MARKUP)).toContainText('aks.yaml:2');
  await rowOf(page, MARKUP).click();
  await expect(panelOf(page).getByRole('heading', { level: 2 })).toHaveText(MARKUP);
  await expect(page.locator('img')).toHaveCount(0);
});
