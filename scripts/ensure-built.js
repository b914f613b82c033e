// Installs and builds whatever is missing or out of date. It runs in a fresh clone, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

const INSTALLED = 'node_modules/.package-lock.json';
// The build writes it last.
const BUILT = 'dist/THIRD-PARTY-NOTICES.txt';
const SOURCE_FOLDERS = ['app', 'components', 'lib', 'public', 'scripts'];
const BUILD_SETTINGS = [INSTALLED, 'package.json', 'next.config.js', 'postcss.config.js'];

function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isOlder(product, inputs) {
  return changedAt(product) === 0 || inputs.some((input) => changedAt(input) > changedAt(product));
}

function npm(command) {
  // Through a shell, because on Windows npm is a batch file.
  const { status } = spawnSync(`npm ${command}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(1);
}

const sources = SOURCE_FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.endsWith('.test.ts'))
    .map((name) => path.join(folder, name)),
);

if (isOlder(INSTALLED, ['package-lock.json'])) npm('ci --include=dev');
if (isOlder(BUILT, [...sources, ...BUILD_SETTINGS])) npm('run build');
