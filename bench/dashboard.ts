import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../e2e/support/browser';
import { largeSnapshot } from '../test/support/large-cluster';
import { scratchFile } from '../test/support/scratch';
import { startServe } from '../test/support/serve';
import { median, takeTurns, type Comparison } from './measure';

const VIEWPORT = { width: 1440, height: 900 };

/** Runs in the page: notes when the first row is drawn, and when the page was last busy. */
const OBSERVER = `new MutationObserver(() => {
  const isDrawn = document.querySelector('[role=row][aria-selected], th[scope=row], .recharts-rectangle') && !document.querySelector('[aria-busy=true]');
  if (!isDrawn) window.settledAt = undefined;
  else window.settledAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
for (const type of ['click', 'input']) addEventListener(type, () => (window.actedAt ??= performance.now()), true);`;

/** From the start of the navigation, or from the user's input, to the rows that answer it. */
async function elapsed(page: Page) {
  const answer = await page.waitForFunction(
    'window.settledAt > (window.actedAt ?? 0) && window.settledAt - (window.actedAt ?? 0)',
  );
  return (await answer.jsonValue()) as number;
}

type Act = (page: Page, run: number) => Promise<void>;

const search: Act = (page, run) => page.getByRole('searchbox').fill(`container data-${run + 1}`);

// Each run asks for something new, so that no answer comes from a cache.
const ACTIONS: [work: string, address: string, act?: Act][] = [
  ['first rows', '/'],
  ['a filter', '/', search],
  [
    'a change of target',
    '/',
    (page, run) => page.getByRole('radio', { name: `v2.${14 + (run % 7)}.0` }).click(),
  ],
  ['the overview', '/overview'],
  ['a filter of the overview', '/overview', search],
  ['the inventory', '/inventory'],
  ['a filter of the inventory', '/inventory', search],
];

export async function benchDashboard(): Promise<Comparison[]> {
  const browser = await chromium.launch(launchOptions);
  const servers = [];
  for (const size of [50_000, 500])
    servers.push(await startServe(['--snapshot', scratchFile(largeSnapshot(size))]));
  const rows = [];
  for (const [work, address, act] of ACTIONS) {
    const contenders = servers.map(({ url }) => async (run: number) => {
      // The page's policy would refuse the expression that waits for it.
      const page = await browser.newPage({ viewport: VIEWPORT, bypassCSP: true });
      await page.addInitScript(OBSERVER);
      await page.goto(url + address);
      await elapsed(page);
      await act?.(page, run);
      return elapsed(page).finally(() => page.close());
    });
    const [measured, against] = (await takeTurns(contenders)).map(median);
    const baseline = 'the same at 500';
    rows.push({ work: `${work}, 50,000 resources`, baseline, goal: 2, unit: 'ms', measured, against });
  }
  await Promise.all([browser.close(), ...servers.map(({ stop }) => stop())]);
  return rows;
}
