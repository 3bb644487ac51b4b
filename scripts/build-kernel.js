/**
 * Compiles our solver's kernel into `kernel-binary.js`, unless that was made from the same source. `--names` keeps the
 * functions' names, for a profile.
 */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { compileKernel } from './compile-kernel.js';

const SOURCE = 'src/physics/custom/kernel';
const OUTPUT = 'src/physics/custom/kernel-binary.js';

export default async function buildKernel() {
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const digest = createHash('sha256');
  for (const path of [
    'scripts/build-kernel.js',
    'scripts/compile-kernel.js',
    ...files.map((name) => join(SOURCE, name)).toSorted(),
  ]) {
    digest.update(readFileSync(path));
  }
  const heading = `export const KERNEL_VERSION = '${digest.digest('hex').slice(0, 16)}';\n`;
  const names = process.argv.includes('--names');
  if (!names && existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(heading)) return;
  console.error('Compiling the solver...');
  const binary = await compileKernel(join(SOURCE, 'index.ts'), { names });
  writeFileSync(
    OUTPUT,
    `${heading}export const KERNEL_BASE64 = '${deflateRawSync(binary, { level: 9 }).toString('base64')}';\n`,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildKernel();
