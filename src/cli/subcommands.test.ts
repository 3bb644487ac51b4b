/** What every subcommand promises. It walks the program's own list, so a new one fails here until it has a row. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { writeGlb } from '../models/gltf/write-glb.js';
import { box, node } from '../colliders/samples/solids.js';
import { generateLevel } from '../runner/levels/generate.js';
import { writeLevelFile } from '../runner/levels/level-file.js';
import { DEFAULT_LEVEL } from '../runner/levels/level-options.js';
import { encodeWav, makeSong } from '../runner/music/analysis/test-song.js';
import { createProgram, runCommand } from './program.js';

interface Row {
  /** Arguments for a run that succeeds and is short. `@name` is a file in the test's folder. */
  quick: string;
  /** For each file that it reads: arguments with FILE in its place, and the sample that belongs there. */
  reads?: Record<string, string>;
  /** Arguments with FILE as the output. Where the work reports progress, a late refusal would not be the only line. */
  writes?: string;
}

const ROWS: Record<string, Row> = {
  drive: { quick: '@track.json --speed 60', reads: { FILE: 'track.json' }, writes: 'loop --laps 2 --record FILE' },
  race: {
    quick: '@track.json --boards 1 --laps 1 --rivals hard',
    reads: { FILE: 'track.json' },
    writes: '--record FILE',
  },
  track: { quick: '--length 500 --out @made\x1b[2J.json', writes: '--out FILE' },
  lab: { quick: 'flight --rate 30' },
  compare: { quick: '@model.glb --seconds 0.1', reads: { FILE: 'model.glb' } },
  replay: { quick: '@recording.json', reads: { FILE: 'recording.json' } },
  roll: {
    quick: '@level.json --pilot none',
    reads: { FILE: 'level.json', '--pilot neural --weights FILE': 'weights.json' },
  },
  beats: { quick: '@song.wav', reads: { FILE: 'song.wav' } },
  train: { quick: '--rounds 1 --decisions 128 --threads 1 --out @pilot.json', writes: '--out FILE' },
  colliders: { quick: '@model.glb', reads: { FILE: 'model.glb' }, writes: '@model.glb --out FILE' },
  path: {
    quick: '@grid.map --scen @grid.scen',
    reads: { 'FILE --scen @grid.scen': 'grid.map', '@grid.map --scen FILE': 'grid.scen' },
  },
};

const NAME = 'a\x1b[2J\x9b\nb';
const song = makeSong({ style: 'rock', bpm: 100, seconds: 5 });
const SAMPLES = {
  'track.json': JSON.stringify({ ...JSON.parse(readFileSync('assets/tracks/mobius.json', 'utf8')), title: NAME }),
  'recording.json': readFileSync('src/drive/recording/samples/version-1.json'),
  'level.json': writeLevelFile(generateLevel({ ...DEFAULT_LEVEL, count: 4 })),
  'weights.json': readFileSync('assets/pilots/neural.json'),
  'song.wav': encodeWav([song.samples], song.sampleRate),
  'model.glb': await writeGlb([node(`UBX_${NAME}`, box([1, 1, 1]))]),
  'grid.map': 'type octile\nheight 1\nwidth 2\nmap\n..\n',
  'grid.scen': 'version 1\n0 grid.map 2 1 0 0 1 0 1\n',
};
const RUBBISH = {
  empty: '',
  blank: ' \r\n\r\n',
  junk: Uint8Array.from({ length: 4096 }, (_, i) => (i * 167 + 27) % 256),
  wide: Buffer.from('\uFEFFa letter from Notepad', 'utf16le'),
  [NAME.replace(process.platform === 'win32' ? /\p{Cc}/gu : /^$/g, '')]: NAME,
};
const OVER_EVERY_LIMIT = 300_000_000;
const RAW_CONTROL = /(?!\n)\p{Cc}/u;

const folder = mkdtempSync(join(tmpdir(), 'skyroll-subcommands-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
for (const [name, content] of Object.entries(SAMPLES)) save(name, content);

function words(line: string, file = '') {
  return line.split(' ').map((word) => (word === 'FILE' ? file : word[0] === '@' ? join(folder, word.slice(1)) : word));
}

const silent = { out: () => {}, err: () => {}, pageFolder: folder };

async function skyroll(...args: string[]) {
  const said = { out: '', err: '' };
  const code = await runCommand(args, { ...silent, out: (t) => (said.out += t), err: (t) => (said.err += t) });
  expect(said.out + said.err).not.toMatch(RAW_CONTROL);
  return { code, ...said };
}

async function expectRefusal(args: string[], culprit: string) {
  const { code, out, err } = await skyroll(...args);
  expect.soft({ args, code, out }).toEqual({ args, code: 2, out: '' });
  expect.soft(err).toMatch(/^skyroll: .{10,700}\n$/);
  expect.soft(err).toContain(culprit);
}

const commands = createProgram(silent).commands.filter((command) => command.name() !== 'help');

test('the table has a row for each subcommand', () => {
  expect(Object.keys(ROWS).sort()).toEqual(commands.map((command) => command.name()).sort());
});

describe.each(commands.map((command) => [command.name(), command] as const))('skyroll %s', (name, command) => {
  const { quick, reads = {}, writes } = ROWS[name] ?? { quick: '' };
  const takesFile = (option) => option.flags.endsWith('<file>');

  test('the row tries each flag that takes a file', () => {
    const tried = [...Object.keys(reads), writes].join();
    for (const option of command.options.filter(takesFile)) expect(tried).toContain(`${option.long} FILE`);
  });

  test('a flag that is given no file is named', async () => {
    for (const { long } of command.options.filter(takesFile)) {
      for (const next of ['--json', '-h', '-', '']) await expectRefusal([name, ...words(quick), long!, next], long!);
    }
  });

  test('--json prints one object and nothing else', async () => {
    const { code, out, err } = await skyroll(name, ...words(quick), '--json');
    expect(code, err).toBe(0);
    expect(JSON.parse(out).constructor).toBe(Object);
  });

  test('--help has examples, which the program accepts', async () => {
    const { code, out } = await skyroll(name, '--help');
    const examples = [...out.matchAll(/^ {2}skyroll (.+?) {2}/gm)].map((match) => match[1].split(' '));
    expect([code, examples[0][0]]).toEqual([0, name]);
    for (const example of examples) {
      const program = createProgram(silent);
      for (const each of program.commands) each.action(() => {});
      await program.parseAsync(example, { from: 'user' });
    }
  });

  test('--help explains each flag, and the manual shows it with no other', async () => {
    const { out } = await skyroll(name, '--help');
    for (const { long } of command.options) expect(out).toMatch(new RegExp(`^ +(-\\w, )?${long}\\b.*  \\S`, 'm'));
    const manual = readdirSync('docs')
      .filter((page) => page.endsWith('.md'))
      .map((page) => readFileSync(join('docs', page), 'utf8'));
    const uses = manual.join('\n').match(new RegExp(`skyroll ${name}\\b[^\`#\\n]*`, 'g'));
    expect(uses).not.toBeNull();
    for (const flag of uses!.join(' ').match(/--[a-z-]+/g) ?? []) expect(out).toContain(flag);
  });

  test('a wrong flag, name or number is refused', async () => {
    await expectRefusal([name, ...words(quick), '--moon'], '--moon');
    const given = command.registeredArguments.length > 0 && name !== 'path' ? [] : words(quick);
    await expectRefusal([name, ...given, 'moon'], 'moon');
    for (const option of command.options.filter((each) => each.required && !takesFile(each))) {
      for (const value of ['moon', '', 'NaN', '1e999', '99999999999999', '-99999999999999']) {
        await expectRefusal([name, ...words(quick), `${option.long}=${value}`], option.long!);
      }
    }
  });

  test.each(Object.entries(reads))('a bad file in "%s" is refused', async (line, sample) => {
    const others = Object.entries(SAMPLES).filter(([other]) => other !== sample);
    const extension = sample.slice(sample.indexOf('.'));
    const huge = save(`huge${extension}`, '');
    truncateSync(huge, OVER_EVERY_LIMIT);
    const files = [
      huge,
      join(folder, `missing${extension}`),
      mkdtempSync(join(folder, 'folder-')),
      ...others.map(([other]) => join(folder, other)),
      ...[...others, ...Object.entries(RUBBISH)].map(([stem, content]) => save(`${stem}.as${extension}`, content)),
    ];
    for (const file of files) {
      await expectRefusal([name, ...words(line, file)], file.split(/\p{Cc}/u)[0]);
    }
    await expectRefusal([name, ...words(line, '')], ['drive', 'race'].includes(name) ? "''" : 'name of');
  });

  test.runIf(writes)('an output that cannot be written is refused before the work', async () => {
    const places = ['gone/a.json', 'level.json/a.json', `${'a'.repeat(300)}.json`].map((place) => join(folder, place));
    for (const file of [...places, folder]) await expectRefusal([name, ...words(writes!, file)], file.slice(0, 60));
  });

  test.runIf(writes)('a file of another kind is not written over', async () => {
    const level = save('other-kind.json', SAMPLES['level.json']);
    const restart = name === 'train' ? ['--restart'] : [];
    await expectRefusal([name, ...words(writes!, level), ...restart], 'this is a skyroll-level file');
    expect(readFileSync(level, 'utf8')).toBe(SAMPLES['level.json']);
  });
});

test('names from files reach a table as escapes', async () => {
  expect((await skyroll('colliders', ...words('@model.glb'))).out).toContain(String.raw`UBX_a\x1b[2J\x9b\x0ab`);
});

test('a recording never replaces the track that it drives', () =>
  expectRefusal(words('drive @track.json --record @track.json'), 'would overwrite the input'));
