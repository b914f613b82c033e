/** Each folder of lib/, and the others that it may import. CONTRIBUTING.md has the map. */
const LAYERS = {
  model: [],
  catalogue: ['model'],
  engine: ['model', 'catalogue'],
  sources: ['model', 'catalogue'],
  operators: ['model', 'catalogue', 'engine', 'sources'],
  output: ['model', 'catalogue', 'engine'],
  view: ['model', 'catalogue', 'engine', 'sources', 'operators', 'output'],
  server: ['model', 'catalogue', 'engine', 'sources', 'operators', 'output', 'view'],
  cli: ['model', 'catalogue', 'engine', 'sources', 'operators', 'output', 'view', 'server'],
};

const PROJECT = '^(app|bench|components|e2e|lib|scripts|test)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true, path: '^(\\.|@/)' }),
    forbid('known-layer', { path: '^lib/', pathNot: `^lib/(${Object.keys(LAYERS).join('|')})/` }, {}),
    ...Object.entries(LAYERS).map(([layer, below]) =>
      forbid(
        `${layer}-imports-downwards`,
        { path: `^lib/${layer}/` },
        { path: PROJECT, pathNot: `^lib/(${[layer, ...below].join('|')})/` },
      ),
    ),
    forbid(
      'pages-import-only-view',
      { path: '^(app|components)/' },
      { path: '^lib/', pathNot: '^lib/view/' },
    ),
    forbid(
      'operators-are-listed-once',
      { path: '^lib/', pathNot: '^lib/(operators/[^/]+/|cli/operators\\.ts$)' },
      { path: '^lib/operators/[^/]+/', pathNot: '^lib/operators/demo/' },
    ),
    forbid(
      'operators-keep-apart',
      { path: '^lib/operators/([^/]+)/', pathNot: '^lib/operators/demo/' },
      { path: '^lib/operators/[^/]+/', pathNot: '^lib/operators/$1/' },
    ),
  ],
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
    tsConfig: { fileName: 'tsconfig.json' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
  },
};
