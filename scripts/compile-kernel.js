/** Compiles AssemblyScript to WebAssembly. It runs before anything is built, so it is plain Node. */
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** A decorator on a function is not TypeScript, and the formatter refuses it. So the source has it as a doc tag. */
const INLINE_TAG = /@inline\s+\*\//g;

/** The allocator doubles its memory, which never shrinks, and has no setting for that. An eighth at a time wastes little. */
function growSparingly(library) {
  const [doubling, sparing] = ['max(pagesBefore, pagesNeeded)', 'max(pagesBefore >> 3, pagesNeeded)'];
  library['rt/tlsf'] = library['rt/tlsf'].replace(doubling, sparing);
  if (!library['rt/tlsf'].includes(sparing)) throw new Error('AssemblyScript’s allocator no longer grows as it did');
}

/** Gives the binary of the module whose exports are in `entry`. With `debug` it compiles quickly, and keeps names. */
export async function compileKernel(entry, { debug = false, names = debug } = {}) {
  const { default: asc } = await import('assemblyscript/asc');
  growSparingly(asc.libraryFiles);
  const flags = [
    '--enable',
    'simd',
    '--runtime',
    'minimal',
    '--use',
    'abort=',
    '--disableWarning',
    '201',
    '--outFile',
    'kernel.wasm',
  ];
  if (!debug) flags.push('-O3', '--noAssert');
  if (names) flags.push('--debug');
  let binary;
  const messages = [];
  const { error } = await asc.main([entry, ...flags], {
    readFile(name, folder) {
      const path = resolve(folder, name);
      return existsSync(path) ? readFileSync(path, 'utf8').replaceAll(INLINE_TAG, (tag) => `${tag} @inline`) : null;
    },
    stderr: { write: (text) => messages.push(text) },
    writeFile(name, contents) {
      if (name.endsWith('.wasm')) binary = contents;
    },
  });
  if (error) throw new Error(`The solver did not compile:\n${messages.join('')}`);
  return binary;
}
