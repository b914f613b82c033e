import { expect, test } from '@playwright/test';
import { largeSnapshot } from '../test/support/large-cluster';
import { scratchFile } from '../test/support/scratch';
import { panelOf, rowOf, serveDashboard } from './support/dashboard';

const SIZE = 50_000;

const dashboard = serveDashboard(() => ['--snapshot', scratchFile(largeSnapshot(SIZE), 'large.json')]);

test('the first view of 50,000 resources loads under 300 kB, and draws under 200 rows', async ({ page }) => {
  await page.setViewportSize({ width: 2560, height: 1440 });
  await page.goto(dashboard.url);
  await expect(rowOf(page, 'host-00000')).toBeVisible();
  await expect(page.getByLabel('Namespace', { exact: true })).toContainText('team-0001');
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.includes('/api/'))
      .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
  );
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(300_000);
  expect(await page.getByRole('row').count()).toBeLessThan(200);
});

test('paging passes each resource once, in the tree and in the table', async ({ request }) => {
  for (const layout of ['tree', 'table']) {
    const ids = [];
    for (let offset = 0; offset < SIZE; offset += 500) {
      const { items } = await (
        await request.get(`${dashboard.url}/api/v1/rows?layout=${layout}&limit=500&offset=${offset}`)
      ).json();
      ids.push(...items.map(({ id }) => id));
    }
    expect([ids.length, new Set(ids).size]).toEqual([SIZE, SIZE]);
  }
});

test('the scroll bar, the keyboard, a search and a link each reach a far row', async ({ page }) => {
  await page.goto(dashboard.url);
  const grid = page.getByRole('treegrid');
  await expect(grid).toHaveAttribute('aria-rowcount', String(SIZE + 1));

  await grid.evaluate((element) => (element.scrollTop = 32 * 4995));
  await expect(rowOf(page, 'host-04999')).toHaveAttribute('aria-posinset', '5000');
  await rowOf(page, 'host-04999').click();
  await page.keyboard.press('ArrowLeft');
  await expect(rowOf(page, 'zone')).toBeInViewport();

  await page.keyboard.press('End');
  const last = page.locator(`[aria-rowindex="${SIZE + 1}"][aria-selected]`);
  await expect(last).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(panelOf(page)).toContainText('team-0899');
  expect(await page.getByRole('row').count()).toBeLessThan(200);

  await page.reload();
  await expect(last).toHaveAttribute('aria-selected', 'true');
  await expect(last).toBeInViewport();

  await page.getByRole('searchbox').fill('host-02718');
  await expect(rowOf(page, 'host-02718')).toBeInViewport();
});
