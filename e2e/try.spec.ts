import { expect, test } from '@playwright/test';
import { dump } from 'js-yaml';
import { managedCluster } from '../test/support/fixtures';
import { serveDashboard } from './support/dashboard';

const NAME = 'pasted-cluster';
const OLD = `# <b>AKS</b>\n${dump(managedCluster('v1api20231001', {}, NAME))}`;

const dashboard = serveDashboard(() => ['--demo']);

test('a file shows its finding at its line, and its fixed form is ready', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(dashboard.url);
  await page.getByRole('link', { name: 'Try a manifest' }).click();
  await page.getByLabel('Installed release').selectOption('v2.16.0');
  await expect(page.getByLabel('Installed release')).toHaveValue('v2.16.0');
  const buffer = Buffer.from(`\ufeff${OLD}`, 'utf16le');
  await page.getByLabel('Open a file').setInputFiles({ name: 'aks.yaml', mimeType: 'text/yaml', buffer });

  const result = page.getByRole('region', { name: 'Result' });
  const verdict = result.getByRole('heading', { level: 2 });
  await expect(verdict).toHaveText(/Blocked\s*1 blocker/);
  await expect(result.getByRole('listitem').first()).toContainText('1# <b>AKS</b>');
  await result.getByRole('button', { name: 'Line 2' }).first().click();
  const editor = page.getByRole('textbox', { name: 'YAML' });
  expect(
    await editor.evaluate(({ value, selectionStart, selectionEnd }: HTMLTextAreaElement) =>
      value.slice(selectionStart, selectionEnd),
    ),
  ).toBe('apiVersion: containerservice.azure.com/v1api20231001');

  await result.getByRole('button', { name: 'Copy the fixed YAML' }).click();
  await editor.fill(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(verdict).toContainText('Check again');
  await editor.press('Control+Enter');
  await expect(verdict).toHaveText(/^Ready/);
  expect(dashboard.log() + page.url()).not.toContain(NAME);
});

test('a dropped file is checked at once', async ({ page }) => {
  await page.goto(`${dashboard.url}/try`);
  await expect(page.getByLabel('Installed release')).toHaveValue('v2.7.0');
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], 'aks.yaml'));
    return dropped;
  }, OLD);
  await page.getByRole('textbox', { name: 'YAML' }).dispatchEvent('drop', { dataTransfer });
  // The installed release does not serve the new API version yet.
  await expect(page.getByRole('region', { name: 'No fix could be made for you' })).toContainText('v2.11.0');
});

test('no other route takes a POST, and no other site is granted one', async ({ request }) => {
  const route = `${dashboard.url}/api/v1/manifest`;
  const asked = await request.fetch(route, {
    method: 'OPTIONS',
    headers: { Origin: 'http://localhost:1', 'Access-Control-Request-Method': 'POST' },
  });
  expect([asked.status(), asked.headers()['access-control-allow-origin']]).toEqual([405, undefined]);
  expect((await request.post(route, { form: { yaml: OLD } })).status()).toBe(415);
  expect((await request.post(`${dashboard.url}/api/v1/report`)).status()).toBe(405);
});
