/**
 * The project's own lint rules. oxlint would need the order of folders repeated for each of them, passes over circles of
 * types, and has no rule for `**`. Its plugins reserve gigabytes of address space, which small machines refuse.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { importCircles } from './circles.js';
import { faultsOf } from './rules.js';
import { readSourceFile } from './source-file.js';

/** AssemblyScript, whose `Math` is compiled into the module and whose records point at one another. */
const KERNEL = 'src/physics/custom/kernel/';

const files = ['src', 'bench', 'e2e', 'scripts']
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => `${top}/${name}`))
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts') && !path.startsWith(KERNEL))
  .map((path) => readSourceFile(path, readFileSync(path, 'utf8')));
const formats = readFileSync('docs/compatibility.md', 'utf8').match(/(?<=^\| `)skyroll-[a-z-]+/gm) ?? [];

const faults = [
  ...files.flatMap((file) => faultsOf(file, formats)),
  ...importCircles(files).map((circle) => `import circle: ${circle.join(' -> ')}`),
];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
