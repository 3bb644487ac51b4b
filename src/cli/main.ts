#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { runCommand } from './program.js';
import { openTerminal } from './terminal.js';

process.exitCode = await runCommand(process.argv.slice(2), {
  ...openTerminal(),
  // This file is two folders deep both as source and when built.
  pageFolder: fileURLToPath(new URL('../../dist/page', import.meta.url)),
});
