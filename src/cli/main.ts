#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { runCommand } from './program.js';

// A reader that has seen enough, as `head` has, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

process.exitCode = await runCommand(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  // This file is two folders deep both as source and when built.
  pageFolder: fileURLToPath(new URL('../../dist/page', import.meta.url)),
});
