/**
 * Programs keep working. Each list in `surface/` is what they may rely on. After adding to the surface, run this with
 * `--update`, and see in the diff that no name has gone.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { parametersOf } from '../../src/app/lab/lab-address.js';
import { SCENES } from '../../src/app/shell/scenes.js';
import { runCommand } from '../../src/cli/program.js';
import { SAMPLES } from '../../src/colliders/samples/samples.js';
import { EXPERIMENTS } from '../../src/compare/lab/experiments.js';
import { makeSettings } from '../../src/compare/lab/settings.js';
import { SCENARIOS } from '../../src/crowd/scenarios/gallery.js';
import { encodeWav } from '../../src/runner/music/analysis/test-song.js';
import { PIECE_NAMES } from '../../src/runner/music/synth/arrangement.js';
import { TRACK_NAMES } from '../../src/track/built-in.js';
import { exportsOf, outlineOf } from './declarations.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-surface-'));
afterAll(() => rmSync(folder, { recursive: true }));

const line = (title, names) => `${title}: ${[...new Set<string>(names)].toSorted().join(' ')}`.trimEnd();
const expectPinned = (name, lines) => expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`surface/${name}.txt`);

/** To be kept and handed back, and never read. */
const OPAQUE = ['BoardMemory', 'SavedBody'];

test('the exports of each entry, and the members and fixed words of their types at any depth', async () => {
  expect(Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports)).toEqual([
    '.',
    './babylon',
    './package.json',
  ]);
  execFileSync(process.execPath, [
    'node_modules/typescript/bin/tsc',
    '--project',
    'tsconfig.types.json',
    '--outDir',
    folder,
  ]);
  const entries = ['index', 'babylon'].map((entry) => {
    const file = pathToFileURL(join(folder, `${entry}.d.ts`));
    return { entry, file, exported: exportsOf(file) };
  });
  const named = [...OPAQUE, ...entries.flatMap(({ exported }) => exported.map(({ name }) => name))];
  for (const { entry, file, exported } of entries) {
    const lines: string[] = [];
    for (const { name, isType } of exported) {
      if (!isType || OPAQUE.includes(name)) lines.push(`${isType ? 'opaque' : 'value'} ${name}`);
      else for (const [path, names] of outlineOf(name, file, named)) lines.push(line(`type ${path}`, names));
    }
    await expectPinned(`exports-${entry}`, lines.toSorted());
  }
});

// `static-host.spec.ts` holds the parameters themselves, and `window.skyroll`.
test('the names that the page’s address takes', async () => {
  await expectPinned('page', [
    line('scene', Object.keys(SCENES)),
    line('track', TRACK_NAMES),
    line('song', PIECE_NAMES),
    line(
      'sample',
      SAMPLES.map(({ name }) => name),
    ),
    line(
      'scenario',
      SCENARIOS.map(({ id }) => id),
    ),
    ...EXPERIMENTS.map(({ name }) => line(`experiment ${name}`, parametersOf(makeSettings(name)).keys())),
  ]);
});

async function skyroll(...args: string[]): Promise<string> {
  let [out, err] = ['', ''];
  const code = await runCommand(args, { out: (text) => (out += text), err: (text) => (err += text), pageFolder: '' });
  expect(code, err).toBe(args.some((arg) => arg.includes('missing')) ? 2 : 0);
  return out;
}

async function subcommands(): Promise<string[]> {
  const [, listed] = /^Commands:\n(.*?)\n\n/ms.exec(await skyroll('--help'))!;
  return Array.from(listed.matchAll(/^ {2}(\w+)/gm), ([, name]) => name).filter((name) => name !== 'help');
}

test('each subcommand’s flags, and their choices', async () => {
  const lines: string[] = [];
  for (const words of [[], ...(await subcommands()).map((name) => [name])]) {
    const [, options] = /^Options:\n(.*?)(\n\n|$(?!\n))/ms.exec(await skyroll(...words, '--help'))!;
    const flags = options.split(/\n(?= {2}-)/).map((option) => {
      const [, flag, value] = /(--[\w-]+)( [<[])?/.exec(option)!;
      const choices = /choices:\s+("\S+"(,\s+"\S+")*)/.exec(option)?.[1].match(/[\w-]+/g);
      return value ? `${flag}=${choices?.join('|') ?? 'VALUE'}` : flag;
    });
    lines.push(line(['skyroll', ...words].join(' '), flags));
  }
  await expectPinned('flags', lines.toSorted());
});

/** As in `runs[].seed`. */
function keysOf(value, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [path];
  if (Array.isArray(value))
    return value.length > 0 ? value.flatMap((item) => keysOf(item, `${path}[]`)) : [`${path}[]`];
  return Object.entries(value).flatMap(([key, item]) => keysOf(item, path ? `${path}.${key}` : key));
}

test('each subcommand’s JSON keys, and the columns of its CSV', async () => {
  const rate = 8000;
  const clicks = Float32Array.from({ length: 8 * rate }, (_, i) => Math.sin(i / 3) * Math.exp(-(i % (rate / 2)) / 200));
  const files = {
    'song.wav': encodeWav([clicks], rate),
    'field.map': 'type octile\nheight 1\nwidth 2\nmap\n..\n',
    'field.scen': 'version 1\n0 field.map 2 1 0 0 1 0 1\n',
    'crate.glb': readFileSync(new URL('samples/glb-notes-1.glb', import.meta.url)),
    'ground.glb': readFileSync(new URL('samples/glb-notes-1-triangles.glb', import.meta.url)),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const recording = fileURLToPath(new URL('../../src/drive/recording/samples/version-1.json', import.meta.url));
  const runs = [
    'beats song.wav',
    'colliders crate.glb',
    'colliders crate.glb ground.glb',
    'colliders crate.glb missing.glb',
    'compare crate.glb --seconds 1',
    'drive room --speed 60',
    'lab flight --rate 30',
    'lab flight --sweep',
    'path field.map --scen field.scen',
    'race room --boards 1 --laps 1 --rivals hard',
    'replay RECORDING',
    'roll --beats 4 --pilot none',
    'track --length 500 --lap --solver custom',
    'train --rounds 1 --decisions 128 --threads 1 --out pilot.json',
  ];
  expect([...new Set(runs.map((run) => run.split(' ')[0]))]).toEqual((await subcommands()).toSorted());
  const lines: string[] = [];
  for (const run of runs) {
    const args = run
      .split(' ')
      .map((word) => (word === 'RECORDING' ? recording : word.includes('.') ? join(folder, word) : word));
    lines.push(line(run, keysOf(JSON.parse(await skyroll(...args, '--json')))));
  }
  await expectPinned('json-keys', lines);
  // A spreadsheet finds a column by its place, so these keep their order.
  await expectPinned('csv-columns', [(await skyroll('lab', 'flight', '--rate', '30', '--csv')).split('\r\n')[0]]);
});
