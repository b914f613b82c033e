import { expect, test, type Page } from '@playwright/test';
import { dump } from 'js-yaml';
import { managedCluster } from '../test/support/fixtures';
import { violationsOn } from './support/axe';
import { panelOf, rowOf, serveDashboard } from './support/dashboard';

const dashboard = serveDashboard(() => ['--demo']);

async function openPanel(page: Page) {
  await rowOf(page, 'aks-prod').click();
  await panelOf(page).getByText('Deleting it deletes').click();
}

async function tryManifest(page: Page) {
  await page.getByRole('textbox', { name: 'YAML' }).fill(dump(managedCluster('v1api20231001')));
  await page.getByRole('button', { name: 'Check' }).click();
  await expect(page.getByRole('region', { name: 'Fixed YAML' })).toBeVisible();
}

/** Each address, with text that shows once it has loaded, or what to do there. */
const VIEWS: [string, string | ((page: Page) => Promise<void>)][] = [
  ['/', openPanel],
  ['/?layout=table&health=unready&q=absent', 'No resource matches.'],
  ['/?layout=table&health=unready', 'search-trial-db-vectors'],
  ['/?health=unready&target=2.22', 'search-trial-db-vectors'],
  ['/?target=9.9', 'Use the default target'],
  ['/findings', (page) => page.getByText('adminPassword must be').click()],
  ['/overview', (page) => expect(page.locator('.recharts-rectangle').first()).toBeVisible()],
  ['/inventory?team=payments&group=kind', 'Own verdict of team payments'],
  ['/plan?target=2.9', 'What could destroy data'],
  ['/catalogue', 'Undocumented upstream'],
  ['/changelog', 'of yours'],
  ['/changelog?kind=FluxConfiguration', 'Served'],
  ['/changelog?kind=FluxConfiguration&tab=compare', 'spec.ociRepository'],
  ['/changelog?kind=FluxConfiguration&tab=arm', 'Oldest tracked'],
  ['/try?from=v2.16.0', tryManifest],
  ['/nowhere', 'There is no such page.'],
];

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test.describe(`${colorScheme}, at ${width} pixels`, () => {
    test.use({ colorScheme, viewport: { width, height: 1000 }, reducedMotion: 'reduce' });

    for (const [address, arrival] of VIEWS) {
      test(`${address} passes axe, fits, and asks no other host`, async ({ page }) => {
        const hosts = new Set<string>();
        page.on('request', (request) => hosts.add(new URL(request.url()).origin));
        await page.goto(`${dashboard.url}${address}`);
        await (typeof arrival === 'string'
          ? expect(page.getByText(arrival).first()).toBeVisible()
          : arrival(page));
        await expect(page.getByText(/^Loading/)).toHaveCount(0);

        expect(await violationsOn(page)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        expect([...hosts]).toEqual([dashboard.url]);
      });
    }
  });
}

test('nothing on the tree page scrolls sideways or is off screen, on a phone or a laptop', async ({
  page,
}) => {
  await page.goto(dashboard.url);
  const parts = [
    page.getByRole('link', { name: 'Versions' }),
    page.getByText('Template Operator', { exact: true }),
    page.getByRole('radio', { name: /^v2\.22/ }),
    page.getByRole('columnheader', { name: 'Upgrade' }),
  ];
  for (const width of [390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
