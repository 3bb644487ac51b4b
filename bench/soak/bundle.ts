/** Bundles the soak as the library is bundled, so that its child processes start quickly. */
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

await build({
  input: ['bench/soak/main.ts', 'bench/soak/fuzz/fuzz-readers.ts'],
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  platform: 'neutral',
  output: { dir: process.argv[2] ?? 'dist/soak', chunkFileNames: '[name].js' },
});
