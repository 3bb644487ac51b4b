/**
 * Builds the library and the command into `dist/lib`, their types into `dist/types` and the page into `dist/page`.
 * With `--if-stale` it does nothing when no source is newer than the last build.
 */
import { execSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { build as bundle } from 'rolldown';
import { build as buildPage } from 'vite';

const SOURCES = ['src', 'assets', 'index.html', 'package.json', 'vite.config.ts', 'scripts/build.ts'];
const OUTPUTS = ['dist/lib/skyroll.js', 'dist/types/index.d.ts', 'dist/page/index.html'];

function lastChange(path: string): number {
  const stats = statSync(path);
  const children = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...children.map((child) => lastChange(join(path, child))));
}

function isStale(): boolean {
  const changed = Math.max(...SOURCES.map(lastChange));
  return OUTPUTS.some((output) => !existsSync(output) || statSync(output).mtimeMs < changed);
}

async function buildLibraryAndCommand(): Promise<void> {
  // The command starts its threads by file name: see `worker-pool.ts`.
  const workers = readdirSync('src/cli')
    .filter((file) => file.endsWith('-worker.ts'))
    .map((file) => [basename(file, '.ts'), `src/cli/${file}`] as const);
  const options = {
    // Only our own files are bundled. Dynamic imports stay dynamic, so Babylon and Havok load on demand.
    external: (id: string, importer?: string) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
    platform: 'neutral',
  } as const;
  // The library keeps a file to a module, marked free of side effects, so that an app bundles only the modules it uses.
  await bundle({
    ...options,
    input: { index: 'src/index.ts', babylon: 'src/babylon.ts' },
    output: { dir: 'dist/lib', cleanDir: true, preserveModules: true },
  });
  writeFileSync('dist/lib/package.json', JSON.stringify({ type: 'module', sideEffects: false }));
  await bundle({
    ...options,
    input: { skyroll: 'src/cli/main.ts', ...Object.fromEntries(workers) },
    output: { dir: 'dist/lib' },
  });
  chmodSync('dist/lib/skyroll.js', 0o755);
}

/** tsc declares every file that the entries run. A user needs only the declarations that theirs lead to. */
function dropUnreachedTypes(folder: string): void {
  const reached = new Set(['index.d.ts', 'babylon.d.ts'].map((entry) => join(folder, entry)));
  // A set's loop also visits what is added on the way.
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.js['"]/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.d.ts') && !reached.has(join(folder, name))) rmSync(join(folder, name));
  }
}

function buildTypes(): void {
  rmSync('dist/types', { recursive: true, force: true });
  execSync('tsc --project tsconfig.types.json', { stdio: 'inherit' });
  dropUnreachedTypes('dist/types');
}

if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building Skyroll...');
  await buildLibraryAndCommand();
  buildTypes();
  await buildPage({ logLevel: 'warn' });
}
