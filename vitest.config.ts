import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';

const unitFiles = [
  ...readdirSync('lib', { recursive: true, encoding: 'utf8' }).map((name) => path.join('lib', name)),
  ...readdirSync('test').map((name) => path.join('test', name)),
]
  .filter((file) => file.endsWith('.test.ts'))
  .map((file) => file.replaceAll(path.sep, '/'));
const filesWith = (pattern: RegExp) => unitFiles.filter((file) => pattern.test(readFileSync(file, 'utf8')));

/** They run the built command, kubectl, Kustomize, Helm or nginx. */
const withPrograms = filesWith(/support\/(serve|binaries|build-tools|gitops|nginx)'/);
/** A mock takes effect only where its module has not been loaded yet. */
const withMocks = filesWith(/\bvi\.mock\(/);

/** What every project has. */
const shared = {
  // A worker keeps its modules and its control plane from file to file.
  isolate: false,
  setupFiles: ['test/support/setup.ts'],
  testTimeout: 180_000,
  tags: [{ name: 'sweep', description: 'Seconds of generated input, which test:quick leaves out.' }],
  experimental: { fsModuleCache: true },
};

export default defineConfig({
  test: {
    // On two cores the default is one, though many integration tests mostly wait.
    maxWorkers: Math.max(4, availableParallelism() - 1),
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['lib/**/*.test.ts', 'test/*.test.ts'],
          exclude: [...withPrograms, ...withMocks],
        },
      },
      { test: { ...shared, name: 'unit-mocked', include: withMocks, isolate: true } },
      {
        test: {
          ...shared,
          name: 'integration',
          include: ['test/integration/*.test.ts', ...withPrograms],
          globalSetup: ['test/support/binaries.ts'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
