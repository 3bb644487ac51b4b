import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request as send } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-'));
const stop = new AbortController();
let address: URL;

async function skyroll(args: string[], pageFolder = join(folder, 'page')) {
  let printed = '';
  const print = (part: string) => (printed += part);
  const code = await runCommand(args, { out: print, err: print, pageFolder, signal: stop.signal });
  return { code, printed };
}

/** Sends the path as it is written, where `fetch` would tidy it first. */
function request(path: string, headers = {}, method = 'GET') {
  return new Promise<{ status?: number; type?: string; body: string }>((resolve, reject) => {
    send(address, { path, headers, method, agent: false }, (response) => {
      const { statusCode: status, headers: answer } = response;
      text(response).then((body) => resolve({ status, type: answer['content-type'], body }), reject);
    })
      .on('error', reject)
      .end();
  });
}

beforeAll(async () => {
  mkdirSync(join(folder, 'page'));
  writeFileSync(join(folder, 'page', 'index.html'), '<title>Skyroll</title>');
  writeFileSync(join(folder, 'page', 'solver.wasm'), 'wasm');
  mkdirSync(join(folder, 'page', '.git'));
  writeFileSync(join(folder, 'page', '.git', 'config'), 'private');
  writeFileSync(join(folder, 'page', '.env'), 'private');
  writeFileSync(join(folder, 'page-notes.txt'), 'private');
  const { printed } = await skyroll(['--port', '0']);
  address = new URL(/http\S+/.exec(printed)![0]);
});

afterAll(() => {
  stop.abort();
  rmSync(folder, { recursive: true });
});

describe('skyroll, serving', () => {
  test('gives the page on loopback, and wasm as wasm', async () => {
    expect(address.hostname).toBe('127.0.0.1');
    expect(await request('/?scene=drive')).toMatchObject({ status: 200, body: '<title>Skyroll</title>' });
    expect(await request('/solver.wasm')).toMatchObject({ status: 200, type: 'application/wasm' });
  });

  test.each([
    '/../page-notes.txt',
    '/..%2fpage-notes.txt',
    '/%2e%2e/page-notes.txt',
    '/package.json',
    '/%00',
    '/%',
    '/..\\page-notes.txt',
    '/%252e%252e/page-notes.txt',
    '/a/../../page-notes.txt',
    '/.env',
    '/%2eenv',
    '//.env',
    '/.git/config',
    '/.git/',
    '*',
  ])('gives nothing for %s', async (path) => expect(await request(path)).toMatchObject({ status: 404, body: '' }));

  test.each(['POST', 'PUT', 'DELETE', 'OPTIONS', 'TRACE'])('refuses %s', async (method) => {
    expect(await request('/', {}, method)).toMatchObject({ status: 405, body: '' });
  });

  test('answers HEAD, and takes any query', async () => {
    expect(await request('/solver.wasm', {}, 'HEAD')).toEqual({ status: 200, type: 'application/wasm', body: '' });
    expect((await request('/index.html?scale=1%2C2&from=/../.x')).status).toBe(200);
  });

  test('outlives a request for a backward range', async () => {
    expect((await request('/', { range: 'bytes=9-2' })).status).toBe(200);
    expect((await request('/')).status).toBe(200);
  });

  test('says that a port is in use', async () => {
    expect(await skyroll(['--port', address.port])).toEqual({
      code: 2,
      printed: expect.stringContaining(`port ${address.port} is in use; choose another with --port`),
    });
  });

  test('says that the page is not built', async () => {
    expect(await skyroll(['--port', '0'], folder)).toEqual({
      code: 1,
      printed: expect.stringContaining('npm run build'),
    });
  });
});
