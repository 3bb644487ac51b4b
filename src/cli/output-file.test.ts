import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { checkOutputFile, writeOutputFile } from './output-file.js';

let folder, file;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'skyroll-output-'));
  file = join(folder, 'kept.json');
  fs.writeFileSync(file, 'old');
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const contents = () => fs.readdirSync(folder).map((name) => `${name}: ${fs.readFileSync(join(folder, name), 'utf8')}`);

test('no other file of the command writes to the disk', () => {
  const writes = /\b(writeFile|appendFile|copyFile|createWriteStream|rename)(Sync)?\b/;
  const sources = fs.readdirSync('src/cli').filter((name) => /(?<!\.test)\.ts$/.test(name));
  expect(sources.filter((name) => writes.test(fs.readFileSync(`src/cli/${name}`, 'utf8')))).toEqual(['output-file.ts']);
});

test('a check changes nothing, and neither does a write that fails half way', async () => {
  await checkOutputFile(file);
  await checkOutputFile(join(folder, 'new.json'));
  async function* halves() {
    yield 'ne';
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  }
  await expect(writeOutputFile(file, halves() as any)).rejects.toThrow(`${file}: the disk is full`);
  expect(contents()).toEqual(['kept.json: old']);
});

describe.skipIf(process.platform === 'win32')('with permissions, links and signals', () => {
  test.each([0o600, 0o666])('the mode %i is kept', async (mode) => {
    fs.chmodSync(file, mode);
    await writeOutputFile(file, 'new');
    expect([fs.statSync(file).mode & 0o777, contents()]).toEqual([mode, ['kept.json: new']]);
  });

  test.skipIf(process.getuid?.() === 0)('a read-only file is refused', async () => {
    fs.chmodSync(file, 0o444);
    await expect(checkOutputFile(file)).rejects.toThrow('no permission');
  });

  test.each(['kept.json', 'not-yet.json'])('a link to %s stays a link', async (target) => {
    const link = join(folder, 'link');
    fs.symlinkSync(target, link);
    await writeOutputFile(link, 'new');
    expect([fs.readlinkSync(link), fs.readFileSync(join(folder, target), 'utf8')]).toEqual([target, 'new']);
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
    expect(fs.readFileSync(file, 'utf8')).toMatch(/^old.*own output goes to this file/);
  });

  async function interrupt(signal: NodeJS.Signals) {
    const script = `
      import { once } from 'node:events';
      import { writeOutputFile } from './src/cli/output-file.ts';
      async function* halves() {
        yield 'ne';
        const alive = setInterval(() => {}, 1000);
        process.kill(process.pid, '${signal}');
        await once(process, '${signal}');
        clearInterval(alive);
        yield 'w';
      }
      await writeOutputFile(process.argv[1], halves());`;
    const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, file]);
    expect(await once(child, 'exit')).toEqual([null, signal]);
  }

  test('Ctrl+C half way ends the process once the file is whole', async () => {
    await interrupt('SIGINT');
    expect(contents()).toEqual(['kept.json: new']);
  });

  test('a kill half way leaves the old file', async () => {
    await interrupt('SIGKILL');
    expect(fs.readFileSync(file, 'utf8')).toBe('old');
  });
});
