import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import { findExecutable } from '../../test/support/executables';

// The first has no windows of its own to draw, and so takes about half the time.
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

function systemChromium() {
  return process.env.CHROMIUM_PATH ?? BROWSERS.map((name) => findExecutable(name)).find(Boolean);
}

export const launchOptions = {
  executablePath: systemChromium(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
};

/** Playwright's global set-up: its own build of Chromium is the last resort. */
export default function ensureChromium() {
  if (systemChromium() || existsSync(chromium.executablePath())) return;
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  execFileSync(process.execPath, [playwright, 'install', 'chromium'], { stdio: 'inherit' });
}
