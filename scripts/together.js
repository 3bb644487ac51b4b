/** Runs its arguments as commands side by side, and fails if any does. Formatting and building each use only one core. */
import { spawn } from 'node:child_process';

for (const command of process.argv.slice(2)) {
  spawn(command, { shell: true, stdio: 'inherit' }).on('close', (status) => {
    if (status === 0) return;
    console.error(`Failed: ${command}`);
    process.exitCode = 1;
  });
}
