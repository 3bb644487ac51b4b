/** Bundles the benchmark as the library is bundled, so that it times the code that users get. */
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

await build({
  input: [
    'bench/main.ts',
    'bench/world-memory.ts',
    'bench/song-cost.ts',
    'bench/fit-cost.ts',
    'bench/edit-cost.ts',
    'bench/crowd-memory.ts',
  ],
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  platform: 'neutral',
  output: { dir: 'dist/bench', chunkFileNames: '[name].js' },
});
