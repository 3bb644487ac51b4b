import { defineConfig } from 'vite';
import type { Rolldown } from 'vite';

/** On a slow machine the bundler would print a profile of Vite's own plugins in the middle of `npm start`. */
const QUIET = { bundlerTimings: false };

/**
 * The Inspector's React components each open with 'use client', which means nothing in a static page. The glTF and
 * Draco libraries have branches for Node, which a browser never takes.
 */
const onLog: Rolldown.InputOptions['onLog'] = (level, log, report) => {
  const isNodeBranch = /externalized/.test(log.message) && /@gltf-transform\/core|draco3dgltf/.test(log.message);
  if (log.code !== 'MODULE_LEVEL_DIRECTIVE' && !isNodeBranch) report(level, log);
};

/** Builds and serves the page. `scripts/build.ts` builds the library and the command. */
export default defineConfig({
  // Relative addresses let the built page work from any sub-path of a static host.
  base: './',
  publicDir: false,
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  worker: { format: 'es', rolldownOptions: { checks: QUIET, onLog } },
  optimizeDeps: {
    entries: ['index.html'],
    // Havok's loader refers to its wasm by a path beside itself, which pre-bundling would break.
    exclude: ['@babylonjs/havok'],
  },
  build: {
    outDir: 'dist/page',
    target: 'es2022',
    // In kB. The Inspector's chunks are large and load on demand; a browser test limits what loads at the start.
    chunkSizeWarningLimit: 10_000,
    reportCompressedSize: false,
    // The page ships other people's code, and their licences go with it.
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: QUIET, onLog },
  },
});
