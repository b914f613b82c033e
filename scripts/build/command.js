import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'esbuild';

/** Large, and needed by few runs. Each gets a file of its own, which is read when it is first required. */
const SET_APART = [
  '@kubernetes/client-node/dist/config.js',
  'jose',
  'openid-client',
  'prom-client',
  'semver',
  'tar/parse',
  'undici',
];

const OPTIONS = {
  // A pipeline's step runs in the repository that it checks.
  absWorkingDir: path.join(import.meta.dirname, '..', '..'),
  bundle: true,
  // Node 20 can keep compiled code only for a script, and not for an ES module.
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  platform: 'node',
  target: 'node20',
  // Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
};

const fileOf = (name) => `packages/${name.match(/\w+/g).join('-')}`;

const setApart = {
  name: 'set-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^.]/ }, ({ path: name }) =>
      SET_APART.includes(name) ? { path: `./${fileOf(name)}.cjs`, external: true } : undefined,
    ),
};

/** Bundles programs with their dependencies, and returns the files that went into them. */
export async function bundle(outdir, entryPoints) {
  const packages = SET_APART.map((name) => ({ in: name, out: fileOf(name) }));
  const results = await Promise.all([
    build({ ...OPTIONS, outdir, entryPoints, plugins: [setApart] }),
    build({ ...OPTIONS, outdir, entryPoints: packages }),
  ]);
  return results.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
}

export async function buildCommand(outdir) {
  const files = await bundle(outdir, ['lib/cli/main.ts', 'lib/cli/check-manifest.ts']);
  // Without the builder's variables: V8 refuses code that was compiled under other flags.
  const { status } = spawnSync(
    process.execPath,
    [path.join(import.meta.dirname, 'warm-up.js'), path.resolve(outdir, 'main.cjs')],
    { env: {}, stdio: ['ignore', 'ignore', 'inherit'] },
  );
  if (status !== 0) throw new Error('The built command could not check its sample');
  return files;
}
