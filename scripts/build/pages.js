import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const SETTINGS = '.next/required-server-files.json';

function runNext() {
  execFileSync(process.execPath, [fileURLToPath(import.meta.resolve('next/dist/bin/next')), 'build'], {
    stdio: 'inherit',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
}

function copyOutput(folder) {
  const filter = (file) => !/\.(map|nft\.json)$/.test(file);
  // npm leaves links out of a tarball.
  const copy = (from, to) =>
    cpSync(from, path.join(folder, to), { recursive: true, dereference: true, filter });
  for (const part of ['.next', 'node_modules']) copy(`.next/standalone/${part}`, part);
  for (const part of ['.next/static', 'public']) copy(part, part);

  // The one edit of Next's output: it records the folder of the build here, and has no setting against that.
  const settings = JSON.parse(readFileSync(SETTINGS, 'utf8'));
  const portable = JSON.stringify(settings, (_, value) => (value === process.cwd() ? '.' : value));
  writeFileSync(path.join(folder, SETTINGS), portable);
}

/** Next does not say what it bundled, so this follows the pages' imports again. */
async function importedFiles() {
  const { metafile } = await build({
    entryPoints: ['app/**/*.tsx'],
    outdir: 'unwritten',
    write: false,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['next', '*.css'],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** Builds the pages into a folder that needs nothing else, and returns the files that went into it. */
export async function buildPages(folder) {
  runNext();
  copyOutput(folder);
  const traced = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('package.json'));
  return [...traced, ...(await importedFiles()), 'node_modules/tailwindcss/preflight.css'];
}
