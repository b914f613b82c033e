import { defineConfig } from 'vitest/config';

/** For scripts/test-image.sh alone, which builds the image first. */
export default defineConfig({
  test: {
    include: ['test/image/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
