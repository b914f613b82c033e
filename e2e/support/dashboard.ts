import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test, type Page } from '@playwright/test';
import { PACKAGE_ROOT } from '../../lib/shared/package-root';
import { removeScratchFolders, scratchFolder } from '../../test/support/scratch';

export const COMMAND = path.join(PACKAGE_ROOT, 'bin', 'aso-ready.js');

/** Runs the built `serve` around the tests of a file, from outside the checkout. */
export function serveDashboard(argumentsOf: () => string[] | Promise<string[]>) {
  const dashboard = { url: '', log: '' };
  let stop: (() => Promise<unknown>) | undefined;

  test.beforeAll(async () => {
    const args = await argumentsOf();
    const cwd = scratchFolder();
    const env = { ...process.env, KUBECONFIG: path.join(cwd, 'absent'), ASO_READY_DATA_DIR: cwd };
    const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...args], { cwd, env });
    const exited = once(child, 'exit');
    stop = () => (child.kill(), exited);
    child.stderr.on('data', (chunk) => (dashboard.log += chunk));
    for await (const line of createInterface(child.stdout)) {
      dashboard.url = /http:\S+/.exec(line)?.[0] ?? '';
      if (dashboard.url) return;
    }
    throw new Error(`serve ended without listening: ${dashboard.log}`);
  });
  test.afterAll(async () => {
    await stop?.();
    removeScratchFolders();
  });
  return dashboard;
}

export function rowOf(page: Page, name: string) {
  return page
    .getByRole('row')
    .filter({ has: page.getByText(name, { exact: true }).and(page.locator('span[title]')) });
}

export function panelOf(page: Page) {
  return page.getByRole('complementary', { name: 'Resource details' });
}

export function verdictOf(page: Page) {
  return page.getByRole('region', { name: 'Verdict' }).getByRole('heading');
}

/** The rows that are drawn, each as its depth in dashes and its first cell. */
export function outlineOf(page: Page) {
  return page
    .locator('[role=row][aria-level]')
    .evaluateAll((rows) =>
      rows.map((row) => '-'.repeat(Number(row.ariaLevel) - 1) + row.firstElementChild!.textContent),
    );
}
