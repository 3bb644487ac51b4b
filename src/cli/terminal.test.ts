import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';

async function run(body: string, closed?: 'stdout' | 'stderr') {
  const script = `import { openTerminal } from './src/cli/terminal.ts'; const { out, err } = openTerminal(); ${body}`;
  const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (text) => (said[name] += text));
  if (closed) child[closed].destroy();
  const [code] = await once(child, 'close');
  return { code, ...said };
}

test('closed results are dropped quietly, and a check that fails later still fails', async () => {
  const rows = `for (let row = 0; row < 5; row++) await new Promise((next) => setTimeout(next, 5, out('row')));`;
  expect(await run(`${rows} process.exitCode = 2;`, 'stdout')).toEqual({ code: 2, stdout: '', stderr: '' });
});

test('closed progress does not stop the work', async () => {
  const said = await run(`err('half'); setTimeout(() => out('done'), 20);`, 'stderr');
  expect(said).toEqual({ code: 0, stdout: 'done', stderr: '' });
});

test("a library's log stays out of the results, and its stray failure is one line", async () => {
  const said = await run(String.raw`console.log('a\x1b[2J'); void Promise.reject(new Error('lost'));`);
  expect(said).toEqual({ code: 1, stdout: '', stderr: 'a\\x1b[2J\nskyroll: lost\n' });
});
