import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Havok's loader refers to its wasm by a path beside itself, which pre-bundling would break.
  optimizeDeps: { exclude: ['@babylonjs/havok'] },
});
