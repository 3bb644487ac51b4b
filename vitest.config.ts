import { defineConfig } from 'vitest/config';
import { constantImports } from './scripts/constant-imports.js';

export default defineConfig({
  plugins: [constantImports],
  test: {
    include: ['{src,scripts,e2e}/**/*.test.ts'],
    globalSetup: 'scripts/build-kernel.js',
    // Loading Babylon takes seconds, so test files share their worker's modules.
    isolate: false,
    // The default leaves one core idle, which on a small machine is half of it.
    maxWorkers: '100%',
    // Vector arithmetic makes short-lived arrays, and a larger nursery saves a tenth of the time.
    execArgv: ['--min-semi-space-size=64'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
