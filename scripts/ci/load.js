// A service hands over the bare source, so this uses Node alone. It bundles the command, and never the dashboard.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isOlder, sourcesIn } from '../build/freshness.js';

const ROOT = new URL('../../', import.meta.url);
const pathOf = (name) => fileURLToPath(new URL(name, ROOT));

function install() {
  // Through a shell, because on Windows npm is a batch file.
  const { status } = spawnSync(
    'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
    {
      cwd: pathOf('.'),
      stdio: 'inherit',
      shell: true,
    },
  );
  if (status === 0) return;
  console.error('error: aso-ready could not install its packages. It needs npm on the PATH, and a registry.');
  process.exit(1);
}

export async function loadSteps() {
  if (!existsSync(pathOf('node_modules/.package-lock.json'))) install();
  if (isOlder(pathOf('.step/steps.cjs'), sourcesIn([pathOf('lib'), pathOf('scripts')]))) {
    const { bundle } = await import('../build/command.js');
    rmSync(pathOf('.step'), { recursive: true, force: true });
    await bundle(pathOf('.step'), [pathOf('scripts/ci/steps.ts')]);
  }
  return (await import(new URL('.step/steps.cjs', ROOT).href)).default;
}
