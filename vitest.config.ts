import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'scripts/**/*.test.ts'],
    // Loading Babylon takes seconds, so test files share their worker's modules.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
