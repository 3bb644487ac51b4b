import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-replay-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function skyroll(...args: string[]) {
  const said = { out: '', err: '' };
  const code = await runCommand(args, {
    out: (text) => (said.out += text),
    err: (text) => (said.err += text),
    pageFolder: folder,
  });
  return { code, ...said };
}

test('a recorded lap repeats on its own solver, by default, and differs on the other', async () => {
  const file = join(folder, 'lap.json');
  writeFileSync(file, '{ "format": "skyroll-recording", "version": 1 }');
  const drive = JSON.parse(
    (await skyroll('drive', 'room', '--solver', 'havok', '--speed', '80', '--record', file, '--json')).out,
  );
  expect(readdirSync(folder)).toEqual(['lap.json']);
  const steps = Math.round(drive.seconds * 120);
  expect(JSON.parse((await skyroll('replay', file, '--json')).out)).toMatchObject({
    solver: 'havok',
    steps,
    firstDifference: null,
  });
  expect((await skyroll('replay', file, '--solver', 'custom')).out).toMatch(/First difference +step 1 \(0\.01 s\)/);
});

test('a file that cannot be read or written is refused by name', async () => {
  const missing = join(folder, 'no', 'lap.json');
  for (const [args, message] of [
    [['replay', missing], `${missing}: there is no such file`],
    [['drive', 'loop', '--record', missing], `${missing}: there is no such folder`],
    [['drive', 'loop', '--record', folder], `${folder}: this is a folder or a device, not a file`],
  ] as const) {
    expect(await skyroll(...args)).toEqual({ code: 2, out: '', err: `skyroll: ${message}\n` });
  }
});
