/**
 * Runs its arguments as commands side by side, so that no core idles, and fails if any does. The first has the terminal,
 * and what the others print is held back to the end.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

async function run(command, index) {
  const child = spawn(command, { shell: true, stdio: index === 0 ? 'inherit' : ['ignore', 'pipe', 'pipe'] });
  const printed = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => printed.push(chunk));
  const [status] = await once(child, 'close');
  return { command, status, printed };
}

const runs = await Promise.all(process.argv.slice(2).map(run));
process.stdout.write(Buffer.concat(runs.flatMap(({ printed }) => printed)));
for (const { command } of runs.filter(({ status }) => status !== 0)) {
  console.error(`Failed: ${command}`);
  process.exitCode = 1;
}
