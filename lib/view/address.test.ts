import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addressOf, pageOf } from './address';

const pages = readdirSync('app', { recursive: true, encoding: 'utf8' })
  .filter((file) => path.basename(file) === 'page.tsx')
  .map((file) => path.posix.join('/', ...path.dirname(file).split(path.sep)));

test.each(['', '/aso', '/tools/findings'])('each page finds itself and the API under "%s"', (base) => {
  expect(pages).toContain('/findings');
  for (const page of pages) {
    const here = `https://example.com${base}${page}`;
    expect(pageOf(base + page)).toBe(page);
    expect(new URL(addressOf('/api/v1/rows'), here).pathname).toBe(`${base}/api/v1/rows`);
    expect(new URL(addressOf('/'), here).pathname).toBe(`${base}/`);
  }
});
