import { build } from 'esbuild';

// CommonJS dependencies use these, which an ES module lacks.
const COMMONJS_GLOBALS = `
import { createRequire as requireFrom } from 'node:module';
import { fileURLToPath as pathOfModule } from 'node:url';
const require = requireFrom(import.meta.url);
const __filename = pathOfModule(import.meta.url);
const __dirname = pathOfModule(new URL('.', import.meta.url));`;

/** Bundles the command with its dependencies, and returns the files that went into it. */
export async function buildCommand(outdir, entryPoints = ['lib/cli/main.ts', 'lib/cli/check-manifest.ts']) {
  const { metafile } = await build({
    entryPoints,
    outdir,
    bundle: true,
    // So that a command loads only what it needs.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Names stay, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
    banner: { js: COMMONJS_GLOBALS },
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}
