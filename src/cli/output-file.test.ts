import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { checkOutputFile, writeOutputFile } from './output-file.js';

const [OLD, NEW] = ['old', 'new'].map((title) => JSON.stringify({ format: 'skyroll-track', title }));

let folder, file;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'skyroll-output-'));
  file = join(folder, 'kept.json');
  fs.writeFileSync(file, OLD);
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const contents = () => fs.readdirSync(folder).map((name) => `${name}: ${fs.readFileSync(join(folder, name), 'utf8')}`);

test('a check changes nothing', async () => {
  await checkOutputFile(file);
  await checkOutputFile(join(folder, 'new.json'));
  expect(contents()).toEqual([`kept.json: ${OLD}`]);
});

function glb(generator: string): Buffer {
  const json = Buffer.from(JSON.stringify({ asset: { generator } }));
  const head = Buffer.from('glTF\x02\0\0\0........JSON');
  head.writeUInt32LE(json.length, 12);
  return Buffer.concat([head, json, Buffer.alloc(8, 0xff)]);
}

test.each<[string, string | Buffer, string | Buffer, string]>([
  ['a recording', '{"format":"skyroll-recording","track":{"format":"skyroll-track"}}', NEW, 'a skyroll-recording file'],
  ['other JSON', '{"name":"my-game"}', NEW, 'another kind of file'],
  ['JSON that is only null', 'null', NEW, 'another kind of file'],
  ['notes', 'Buy milk.', NEW, 'another kind of file'],
  ['someone else’s model', glb('Blender'), glb('Skyroll'), 'another kind of file'],
  ['our own model', glb('Skyroll'), NEW, 'a Skyroll GLB file'],
])('%s is not replaced by a file of another kind', async (_, old, content, kind) => {
  fs.writeFileSync(file, old);
  await expect(writeOutputFile(file, content)).rejects.toThrow(`${file}: this is ${kind}`);
  expect(fs.readFileSync(file)).toEqual(Buffer.from(old));
});

test.each<[string, string | Buffer, string | Buffer]>([
  ['an empty file', '', NEW],
  ['a track from Notepad', Buffer.from(`\uFEFF${OLD.replace('track', 'Track')}`, 'utf16le'), NEW],
  ['our own model', glb('Skyroll'), glb('Skyroll 2')],
])('%s is replaced by its own kind', async (_, old, content) => {
  fs.writeFileSync(file, old);
  await writeOutputFile(file, content);
  expect(fs.readFileSync(file)).toEqual(Buffer.from(content));
});

describe.skipIf(process.platform === 'win32')('with permissions, links and signals', () => {
  test.each([0o600, 0o666])('the mode %i is kept', async (mode) => {
    fs.chmodSync(file, mode);
    await writeOutputFile(file, NEW);
    expect([fs.statSync(file).mode & 0o777, contents()]).toEqual([mode, [`kept.json: ${NEW}`]]);
  });

  test.skipIf(process.getuid?.() === 0)('a read-only file is refused', async () => {
    fs.chmodSync(file, 0o444);
    await expect(checkOutputFile(file)).rejects.toThrow('no permission');
  });

  test.each(['kept.json', 'not-yet.json'])('a link to %s stays a link', async (target) => {
    const link = join(folder, 'link');
    fs.symlinkSync(target, link);
    await writeOutputFile(link, NEW);
    expect([fs.readlinkSync(link), fs.readFileSync(join(folder, target), 'utf8')]).toEqual([target, NEW]);
  });

  test('a link to itself, to a missing folder or to the input is refused', async () => {
    for (const [name, target, cause] of [
      ['a', 'a', 'circle'],
      ['b', 'gone/b', 'no such folder'],
      ['c', 'kept.json', 'overwrite the input'],
    ]) {
      fs.symlinkSync(target, join(folder, name));
      await expect(checkOutputFile(join(folder, name), file)).rejects.toThrow(cause);
    }
  });

  test('a file that the output is being added to is refused', async () => {
    const script = `
      import { checkOutputFile } from './src/cli/output-file.ts';
      await checkOutputFile(process.argv[1]).catch((error) => console.log(error.message));`;
    const log = fs.openSync(file, 'a');
    const args = ['--import=tsx', '--input-type=module', '-e', script, file];
    await once(spawn(process.execPath, args, { stdio: ['ignore', log, 'inherit'] }), 'exit');
    fs.closeSync(log);
    expect(fs.readFileSync(file, 'utf8')).toMatch(/"old".*own output goes to this file/);
  });

  /** The signal comes once the temporary file is whole, just before it would be renamed. */
  async function interrupt(signal: NodeJS.Signals) {
    const script = `
      import fs from 'node:fs';
      import { writeOutputFile } from './src/cli/output-file.ts';
      fs.fsync = (_, done) => (process.kill(process.pid, '${signal}'), setTimeout(done, 50));
      await writeOutputFile(process.argv[1], '${NEW}');`;
    const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, file]);
    expect(await once(child, 'exit')).toEqual([null, signal]);
  }

  test('Ctrl+C half way ends the process once the file is whole', async () => {
    await interrupt('SIGINT');
    expect(contents()).toEqual([`kept.json: ${NEW}`]);
  });

  test('a kill half way leaves the old file', async () => {
    await interrupt('SIGKILL');
    expect(fs.readFileSync(file, 'utf8')).toBe(OLD);
  });

  test('a write that runs out of room half way changes nothing', async () => {
    const script = `
      import { writeOutputFile } from './src/cli/output-file.ts';
      process.on('SIGXFSZ', () => {});
      await writeOutputFile(process.argv[1], '${NEW}'.padEnd(3e6)).catch(() => process.exit(2));`;
    const node = [process.execPath, '--import=tsx', '--input-type=module', '-e', script, file];
    const child = spawn('sh', ['-c', 'ulimit -f 2000 && exec "$@"', 'sh', ...node]);
    expect(await once(child, 'exit')).toEqual([2, null]);
    expect(contents()).toEqual([`kept.json: ${OLD}`]);
  });
});
