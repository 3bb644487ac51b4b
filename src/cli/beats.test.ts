import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { encodeAiff, encodeWav, makeSong } from '../runner/music/analysis/test-song.js';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-beats-'));
afterAll(() => rmSync(folder, { recursive: true }));
// Whether the machine has ffmpeg must not change a result.
beforeEach(() => void vi.stubEnv('PATH', join(folder, 'no-programs')));
afterEach(() => void vi.unstubAllEnvs());
/** The name is wrong on purpose: the format is told from the bytes. */
const file = join(folder, 'Song.MP3');

async function beats(bytes: Uint8Array, ...flags: string[]) {
  writeFileSync(file, bytes);
  const said = { out: '', err: '' };
  const code = await runCommand(['beats', file, ...flags], {
    out: (text) => (said.out += text),
    err: (text) => (said.err += text),
    pageFolder: folder,
  });
  return { code, ...said };
}

/** Silent mp3 frames of 1,152 samples, at 32 kbit/s and 32 kHz: 144 bytes and 36 ms each. */
function silentMp3(frames: number): Buffer {
  const frame = Buffer.alloc(144);
  frame.set([0xff, 0xfb, 0x18, 0xc0]);
  return Buffer.concat(Array.from({ length: frames }, () => frame));
}

/** The same at 48 kHz: 96 bytes each. */
function silentMp3At48(frames: number): Buffer {
  return Buffer.concat(Array.from({ length: frames }, () => Buffer.concat([Buffer.of(0xff, 0xfb, 0x14, 0xc0)], 96)));
}

const { samples, sampleRate } = makeSong({ style: 'rock', bpm: 100, seconds: 5, silence: 0.3, sampleRate: 44_100 });
const wav = encodeWav([samples, samples.map((sample) => -sample)], sampleRate);

const ID3 = Buffer.from('ID3\x03\0\0\0\0\0\x02\0\0');
/** The headers of ADTS frames, with nothing in them. */
const aac = Buffer.concat(Array.from({ length: 50 }, () => Buffer.concat([Buffer.from('fff15080019ffc', 'hex')], 12)));

test('prints the tempo and beats of a stereo wav whose channels cancel', async () => {
  const song = JSON.parse((await beats(wav, '--json')).out);
  expect(song.bpm).toBeCloseTo(100, 0);
  expect(song.beats).toEqual(Array.from({ length: 8 }, (_, i) => expect.closeTo(0.3 + 0.6 * i, 1.5)));
  expect((await beats(wav)).out).toMatch(/^Tempo +(100|99)\.\d\d BPM/);
});

async function expectSong(bytes: Uint8Array) {
  const song = JSON.parse((await beats(bytes, '--json')).out);
  expect(song.beats.slice(0, 6)).toEqual(Array.from({ length: 6 }, (_, i) => expect.closeTo(0.3 + 0.6 * i, 1.5)));
}

test.each<[string, Uint8Array]>([
  [
    'a wav with a tag of odd length',
    Buffer.concat([wav.subarray(0, 36), Buffer.from('LIST\x05\0\0\0INFOx\0'), wav.subarray(36)]),
  ],
  ['a wav after an ID3 tag', Buffer.concat([ID3, wav])],
  ['an RF64 wav', Buffer.concat([Buffer.from('RF64'), wav.subarray(4)])],
  ['a wav whose end is cut off', wav.subarray(0, -100_001)],
  ['an aiff', encodeAiff(samples)],
])('reads %s', (_, bytes) => expectSong(bytes));

test.skipIf(process.platform === 'win32')('leaves AAC to the ffmpeg on the PATH, and reports its failure', async () => {
  vi.stubEnv('PATH', folder);
  writeFileSync(join(folder, 'decoded.wav'), wav);
  writeFileSync(join(folder, 'ffmpeg'), `#!/bin/sh\nexec /bin/cat '${folder}/decoded.wav'`, { mode: 0o755 });
  await expectSong(aac);
  writeFileSync(join(folder, 'ffmpeg'), '#!/bin/sh\nexit 1');
  expect(await beats(aac)).toMatchObject({ code: 2, err: expect.stringMatching(/AAC file holds no audio.*damaged/) });
});

test('applies corrections', async () => {
  const song = JSON.parse((await beats(wav, '--half', '--offset', '-100', '--json')).out);
  expect(song.beats).toEqual([0.2, 1.4, 2.6, 3.8].map((time) => expect.closeTo(time, 1.5)));
});

test.each<[string, Uint8Array, RegExp]>([
  ['an empty file', new Uint8Array(), /empty/],
  ['text', Buffer.from('Not a song.\n'.repeat(100)), /not audio/],
  ['a cut header', wav.subarray(0, 30), /no audio/],
  ['a cut ogg', Buffer.from('OggS\0\x02'), /no audio|not audio/],
  ['a cut flac', Buffer.from('fLaC\0\0\0\x22'), /no audio|not audio/],
  ['AAC without ffmpeg', aac, /AAC needs ffmpeg, and there is none on the PATH/],
  ['a wav with no samples', encodeWav([new Float32Array()], 8000), /no audio/],
  ['a silent wav', encodeWav([new Float32Array(24_000)], 8000), /silent/],
  ['a silent mp3 with a tag', Buffer.concat([ID3, silentMp3(100)]), /silent/],
  // That these are found silent shows that they were decoded.
  ['an mp3 after 8 kB of padding', Buffer.concat([ID3, Buffer.alloc(8192), silentMp3(100)]), /silent/],
  ['two mp3s of different rates, joined', Buffer.concat([silentMp3(250), silentMp3At48(400)]), /silent/],
  [
    'an mp3 in a wav',
    Buffer.concat([wav.subarray(0, 20), Buffer.of(0x55), wav.subarray(21, 44), silentMp3(100)]),
    /silent/,
  ],
  ['an mp3 cut at both ends', silentMp3(100).subarray(50, -50), /silent/],
  ['an mp3 of twelve minutes', silentMp3(20_000), /too long: it lasts 12:00, and the limit is 10 minutes/],
])('refuses %s by name', async (_, bytes, message) => {
  const { code, out, err } = await beats(bytes);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toContain(file);
  expect(err).toMatch(message);
});
