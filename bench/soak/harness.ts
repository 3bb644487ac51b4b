/** The tests under `bench`, which give each check of the soak and the benchmarks the fault that it looks for. */
import { spawnSync } from 'node:child_process';
import type { Part } from './part.js';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'bench/vitest.config.ts'];

export const harness: Part = {
  name: 'harness',
  title: 'The checks themselves',
  async *run() {
    // Vitest's words go to standard error, which leaves standard output to the report.
    const { status } = spawnSync(process.execPath, VITEST, { stdio: ['ignore', process.stderr, 'inherit'] });
    yield { name: 'tests', figures: {}, failures: status === 0 ? [] : ['a test failed, as Vitest reports above'] };
  },
};
