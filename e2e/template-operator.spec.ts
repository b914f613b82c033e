import { expect, test } from '@playwright/test';
import { borrowControlPlane, type ControlPlane } from '../test/support/control-plane';
import { PASSWORD } from '../test/support/fixtures';
import { installTemplates } from '../test/support/template-operator';
import { outlineOf, panelOf, rowOf, serveDashboard } from './support/dashboard';

let plane: ControlPlane;

const dashboard = serveDashboard(async () => {
  plane = await borrowControlPlane();
  await plane.admin.installOperator();
  await installTemplates(plane.admin);
  return ['--kubeconfig', plane.kubeconfig()];
});
test.afterAll(() => plane.stop());

test('a Template, its instance and what that rendered stand in one branch, with their warnings', async ({
  page,
}) => {
  await page.goto(dashboard.url);
  await expect
    .poll(() => outlineOf(page))
    .toEqual(
      [
        /^Template.*bucket/,
        /^-TemplateInstance.*photos/,
        /^--ConfigMap.*settings/,
        /^--ResourceGroup.*rg/,
        /^---StorageAccount.*photosfiles/,
      ].map((row) => expect.stringMatching(row)),
    );
  for (const name of ['bucket', 'photosfiles']) await expect(rowOf(page, name)).toContainText(/warning/i);
  await expect(page.getByRole('region', { name: 'Upgrade' })).toContainText('v0.0.6 to v0.0.8');

  await rowOf(page, 'photosfiles').click();
  await expect(panelOf(page)).toContainText('orphan-ignored');
  await panelOf(page).getByRole('button', { name: 'Open the template' }).first().click();
  await expect(panelOf(page)).toContainText('missing-key');
  await expect(panelOf(page)).not.toContainText(PASSWORD);

  await page.getByRole('link', { name: 'Findings' }).click();
  await expect(page.getByRole('main')).toContainText('Image not pinned');
});
