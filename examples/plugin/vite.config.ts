import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Only for the other side of the switch: Havok's loader refers to its wasm by a path that pre-bundling breaks before Vite 8.
  optimizeDeps: { exclude: ['@babylonjs/havok'] },
});
