import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { isIPv6 } from 'node:net';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command } from 'commander';
import sirv from 'sirv';
import { refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import type { Context } from './context.js';
import { wholeNumberParser } from './flags.js';
import { formatExamples } from './report.js';

const DEFAULT_PORT = 5173;
const MAX_PORT = 65_535;
const LOOPBACK = '127.0.0.1';
const METHODS = ['GET', 'HEAD'];
/**
 * The build names its files in plain characters, and none starts with a dot. So this leaves out dot segments, escapes,
 * backslashes and whatever hidden files other programs put in the folder, which sirv's `dev` mode would give out.
 */
const PAGE_ADDRESS = /^(?:\/[\w-][\w.-]*)*\/?(?:\?|$)/;

interface ServeFlags {
  readonly port: number;
  readonly host: string;
}

/** Node takes an empty host to mean every interface, which an unset shell variable should not bring about. */
function parseHost(text: string): string {
  return text.trim() === '' ? refuse('--host', 'a name or an address', text) : text.trim();
}

function explainListenError(error: NodeJS.ErrnoException, { port, host }: ServeFlags): string {
  if (error.code === 'EADDRINUSE') return `port ${port} is in use; choose another with --port, or 0 for any free one`;
  if (error.code === 'EACCES') return `there is no permission to use port ${port}; choose another with --port`;
  return `--host must be a name or an address of this computer, but is "${host}" (${error.code})`;
}

async function serve(flags: ServeFlags, { pageFolder, signal, out }: Context): Promise<void> {
  if (!existsSync(join(pageFolder, 'index.html'))) throw new Error('the page is not built; run "npm run build"');

  // sirv's `dev` mode looks at the disk for each request and has the browser revalidate, so a rebuild shows at once.
  const sendFile = sirv(pageFolder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!METHODS.includes(request.method ?? ''))
      return void response.writeHead(405, { allow: METHODS.join(', ') }).end();
    if (!PAGE_ADDRESS.test(request.url ?? '')) return void response.writeHead(404).end();
    // A malformed range makes sirv throw, which would end the process. The page asks only for whole files.
    delete request.headers.range;
    sendFile(request, response);
  });
  try {
    await once(server.listen({ port: flags.port, host: flags.host, signal }), 'listening');
  } catch (error) {
    throw new InputError(explainListenError(error as NodeJS.ErrnoException, flags), { cause: error });
  }
  const { port } = server.address() as AddressInfo;
  out(`Skyroll is at http://${isIPv6(flags.host) ? `[${flags.host}]` : flags.host}:${port}/ (Ctrl+C stops it)\n`);
}

/** Serving is what the program does when no subcommand is named. */
export function addServe(program: Command, context: Context): void {
  program
    .option(
      '--port <number>',
      'the port, or 0 for any free one',
      wholeNumberParser('--port', 0, MAX_PORT),
      DEFAULT_PORT,
    )
    .option('--host <address>', 'the address to listen on', parseHost, LOOPBACK)
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll', 'serve the sandbox to this computer'],
        ['skyroll --host 0.0.0.0 --port 8080', 'serve it to a phone on your network too'],
        ['skyroll drive loop --solver havok', 'lap a track and print the measurements'],
      ]),
    )
    .action((flags: ServeFlags) => serve(flags, context));
}
