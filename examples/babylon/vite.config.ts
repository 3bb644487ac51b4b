import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Havok's loader refers to its wasm by a path beside itself, which pre-bundling breaks before Vite 8.
  optimizeDeps: { exclude: ['@babylonjs/havok'] },
});
