/** Runs its arguments as commands side by side, and fails if any does. Building uses little more than one core. */
import { spawn } from 'node:child_process';

for (const command of process.argv.slice(2)) {
  spawn(command, { shell: true, stdio: 'inherit' }).on('close', (status) => {
    if (status === 0) return;
    console.error(`Failed: ${command}`);
    process.exitCode = 1;
  });
}
