// Installs and builds whatever is missing or out of date. It runs in a fresh clone, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { isOlder, sourcesIn } from './build/freshness.js';

const INSTALLED = 'node_modules/.package-lock.json';
// The build writes it last.
const BUILT = 'dist/THIRD-PARTY-NOTICES.txt';
const SOURCE_FOLDERS = ['app', 'components', 'lib', 'public', 'scripts'];
const BUILD_SETTINGS = [INSTALLED, 'package.json', 'next.config.js', 'postcss.config.js'];

function npm(command) {
  // Through a shell, because on Windows npm is a batch file.
  const { status } = spawnSync(`npm ${command}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(1);
}

if (isOlder(INSTALLED, ['package-lock.json'])) npm('ci --include=dev');
if (isOlder(BUILT, [...sourcesIn(SOURCE_FOLDERS), ...BUILD_SETTINGS])) npm('run build');
