import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { builtInTrack } from '../track/built-in.js';
import { MAX_TRACK_BYTES } from '../track/track-file.js';
import { runCommand } from './program.js';

const TRACKS = 'loop, corkscrew, mobius, tube, grand-tour, room, park';
const LOOP = readFileSync('assets/tracks/loop.json', 'utf8');
const folder = mkdtempSync(join(tmpdir(), 'skyroll-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function skyroll(...args: string[]) {
  let [out, err] = ['', ''];
  const code = await runCommand(args, {
    out: (text) => (out += text),
    err: (text) => (err += text),
    pageFolder: folder,
  });
  return { code, out, err };
}

async function expectRefusal(args: string[], ...parts: string[]) {
  const { code, out, err } = await skyroll(...args);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(/^skyroll: .+\n$/);
  for (const part of parts) expect(err).toContain(part);
}

describe('bad input exits with 2 and one line', () => {
  test.each([
    ['fly', ["'fly'", 'drive']],
    ['drve loop --solver havok', ["'drve'", 'drive']],
    ['help fly', ["'fly'", 'drive']],
    ['--colour', ["'--colour'", '--port, --host']],
    ['--port', ['--port']],
    ['--port 70000', ['--port', '"70000"', '65535']],
    ['--port 80.5', ['--port', '"80.5"']],
    ['--host=', ['--host']],
    ['--port 1 drive loop', ['--port', "'drive'"]],
    ['drive', ['track', TRACKS]],
    ['drive moon', ["'moon'", TRACKS]],
    ['drive missing.json', ["'missing.json'", TRACKS]],
    ['drive loop tube', ['too many arguments', "'tube'"]],
    ['path a.map a.scen', ['too many arguments', "'a.scen'", '--scen']],
    ['drive loop --solver bullet', ['--solver', '"bullet"', 'custom, havok']],
    ['drive loop --fast', ["'--fast'", '--solver, --speed, --laps', '--json']],
    ['drive loop --speed', ['--speed']],
    ['drive loop --speed=', ['--speed']],
    ['drive loop --speed 40kph', ['--speed', '"40kph"']],
    ['drive loop --speed -5', ['--speed', '"-5"']],
    ['drive loop --speed Infinity', ['--speed', '"Infinity"']],
    ['drive loop --laps 0', ['--laps', '"0"']],
    ['drive loop --laps 1.5', ['--laps', 'whole number']],
    ['drive loop --laps 0x2', ['--laps', '"0x2"']],
  ])('skyroll %s', (line, parts) => expectRefusal(line.split(' '), ...parts));

  test.each([
    ['empty.json', '', 'empty'],
    ['cut-short.json', LOOP.slice(0, 100), 'JSON'],
    ['other.json', '{ "name": "a package" }', 'format'],
    ['picture.png', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'JSON'],
    ['huge.json', LOOP.padEnd(MAX_TRACK_BYTES + 1), 'limit'],
  ])('the track file %s', (name, content, cause) => expectRefusal(['drive', save(name, content)], name, cause));

  test.skipIf(process.platform === 'win32')('a track that cannot be reached is not called missing', async () => {
    symlinkSync('ring.json', join(folder, 'ring.json'));
    await expectRefusal(['drive', join(folder, 'ring.json')], 'ring.json', 'circle');
  });

  test('a folder for a track', () => expectRefusal(['drive', folder], folder, 'folder'));

  test('control characters in a name are shown, not obeyed', () =>
    expectRefusal(['drive', 'a\nb\u001b[2J'], String.raw`a\x0ab\x1b[2J`));
});

test('a Node that is too old is named', async () => {
  vi.stubGlobal('process', { versions: { node: '18.20.5' } });
  const said = skyroll('drive', 'loop');
  vi.unstubAllGlobals();
  expect(await said).toEqual({ code: 1, out: '', err: expect.stringMatching(/Node 18\.20\.5.*needs \^20\.19/) });
});

describe('help', () => {
  test.each(['--help', 'help', 'drive --help', 'help drive'])('skyroll %s has an example', async (line) => {
    const { code, out, err } = await skyroll(...line.split(' '));
    expect({ code, err }).toEqual({ code: 0, err: '' });
    expect(out).toMatch(/^Usage: skyroll.*Examples:\n {2}skyroll/s);
  });

  test("--version is the package's", async () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(await skyroll('--version')).toEqual({ code: 0, out: `${version}\n`, err: '' });
  });
});

test('skyroll race runs the generated track of a seed, and lists its results in order', async () => {
  const { code, out } = await skyroll(
    'race',
    '--seed',
    '5',
    '--boards',
    '2',
    '--laps',
    '1',
    '--solver',
    'havok',
    '--json',
  );
  const finished = { name: expect.any(String), laps: 1, seconds: expect.any(Number), respawns: 0 };
  expect(code).toBe(0);
  expect(JSON.parse(out)).toMatchObject({
    track: 'seed-5',
    results: [
      { ...finished, grid: 2, place: 1 },
      { ...finished, grid: 1, place: 2 },
    ],
  });
});

describe('skyroll drive', () => {
  test.each(['custom', 'havok'])('--json is one object, with progress elsewhere, on %s', async (solver) => {
    const { code, out, err } = await skyroll('drive', 'room', '--solver', solver, '--speed=55', '--laps=2', '--json');
    const report = JSON.parse(out);
    expect(code).toBe(0);
    expect(err).toMatch(/^Lap 1 of 2: .*\nLap 2 of 2: .*\n$/);
    expect(report).toMatchObject({ track: 'room', solver, laps: 2, hullContacts: 0, respawns: 0 });
    expect(report.invertedSeconds).toBeGreaterThan(0);
    expect(report.rideHeight).toEqual({ min: expect.closeTo(1, 0), max: expect.closeTo(1, 0) });
    // The second lap starts at speed, so it takes about length over speed.
    expect(Math.abs(report.lapTimes[1] / (builtInTrack('room').route.length / 55) - 1)).toBeLessThan(0.1);
  });

  test('a track file as Windows saves it drives as the built-in track does', async () => {
    const table = await skyroll('drive', 'Room', '--solver', 'Custom', '--speed=80');
    expect(table.out).toMatch(/^Laps +1 of 1$/m);
    const text = `\uFEFF${readFileSync('assets/tracks/room.json', 'utf8').replaceAll('\n', '\r\n')}`;
    for (const encoding of ['utf8', 'utf16le'] as const) {
      expect(await skyroll('drive', save('ROOM.JSON', Buffer.from(text, encoding)), '--speed=80')).toEqual(table);
    }
  });
});
