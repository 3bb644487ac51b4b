/** Bundles the benchmark as the library is bundled, so that it times the solver with its offsets made literals. */
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

await build({
  input: [
    'src/bench/main.ts',
    'src/bench/pile-memory.ts',
    'src/bench/song-cost.ts',
    'src/bench/fit-cost.ts',
    'scripts/edit-cost.ts',
    'src/bench/crowd-memory.ts',
  ],
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  platform: 'neutral',
  output: { dir: 'dist/bench', chunkFileNames: '[name].js' },
});
