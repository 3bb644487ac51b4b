/** Ties the command to the streams of its process. */
import { format } from 'node:util';
import type { Context } from './context.js';
import { formatFailure, printable } from './report.js';

const out = (text: string): void => void process.stdout.write(text);
const err = (text: string): void => void process.stderr.write(text);

function fail(error: unknown): never {
  err(formatFailure(error));
  process.exit(1);
}

/** From here on, standard output holds only results, and no failure shows a stack trace. */
export function openTerminal(): Pick<Context, 'out' | 'err'> {
  // A reader that has seen enough, as `head` has, closes the pipe. The work goes on, as its exit code is a result too.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(`the results could not be written: ${error.message}`);
  });
  // Work is worth finishing though nobody reads its progress.
  process.stderr.on('error', () => {});
  process.on('uncaughtException', fail);
  // Model loaders and audio decoders log as they please, and quote the files that they read.
  for (const level of ['log', 'info', 'warn', 'error'] as const) {
    console[level] = (...parts: unknown[]) => err(`${printable(format(...parts))}\n`);
  }
  return { out, err };
}
