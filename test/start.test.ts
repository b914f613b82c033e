import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { cacheFileOf } from '../bin/start.js';
import { PACKAGE_ROOT } from '../lib/model/util/package-root';
import { scratchFile } from './support/scratch';

const SOURCE = "process.stdout.write('old')";

/** In a process of its own, since V8 would remember the code. */
function startThen(program: string, next: string): string {
  const script = `const [, starter, program] = process.argv;
    const { start, writeCache } = require(starter);
    const script = start(program);
    ${next}`;
  const starter = path.join(PACKAGE_ROOT, 'bin', 'start.js');
  return execFileSync(process.execPath, ['-e', script, starter, program], { encoding: 'utf8' });
}

it.each<[string, (cache: string, program: string) => void, string]>([
  ['is as it was built', () => {}, 'old, compiled'],
  ['is missing', (cache) => rmSync(cache), 'old'],
  ['is empty', (cache) => writeFileSync(cache, ''), 'old'],
  ['is damaged', (cache) => writeFileSync(cache, readFileSync(cache).fill(0, 64, 256)), 'old'],
  [
    'cannot be read',
    (cache) => {
      rmSync(cache);
      mkdirSync(cache);
    },
    'old',
  ],
  [
    'is of another program of the same length',
    (_, program) => writeFileSync(program, SOURCE.replace('old', 'new')),
    'new',
  ],
])('runs a program whose compiled code %s', (_, change, output) => {
  const program = scratchFile(SOURCE, 'main.cjs');
  startThen(program, 'writeCache(program, script)');
  change(cacheFileOf(program), program);
  expect(
    startThen(program, "if (script.cachedDataRejected === false) process.stdout.write(', compiled')"),
  ).toBe(output);
});
