/** The tests of the benchmarks and the soak, which load peer engines and measure heaps. The soak's `harness` runs them. */
import { defineConfig } from 'vitest/config';
import unit from '../vitest.config.js';

export default defineConfig({ ...unit, test: { ...unit.test, include: ['bench/**/*.test.ts'] } });
