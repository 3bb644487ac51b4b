import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { encodeWav, makeSong } from '../runner/music/analysis/test-song.js';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-beats-'));
afterAll(() => rmSync(folder, { recursive: true }));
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

const { samples, sampleRate } = makeSong({ style: 'rock', bpm: 100, seconds: 5, silence: 0.3, sampleRate: 44_100 });
const wav = encodeWav([samples, samples.map((sample) => -sample)], sampleRate);

test('prints the tempo and beats of a stereo wav whose channels cancel', async () => {
  const song = JSON.parse((await beats(wav, '--json')).out);
  expect(song.bpm).toBeCloseTo(100, 0);
  expect(song.beats).toEqual(Array.from({ length: 8 }, (_, i) => expect.closeTo(0.3 + 0.6 * i, 1.5)));
  expect((await beats(wav)).out).toMatch(/^Tempo +(100|99)\.\d\d BPM/);
});

test('reads a wav that has a tag of odd length before its samples', async () => {
  const tagged = Buffer.concat([wav.subarray(0, 36), Buffer.from('LIST\x05\0\0\0INFOx\0'), wav.subarray(36)]);
  expect(JSON.parse((await beats(tagged, '--json')).out).bpm).toBeCloseTo(100, 0);
});

test('applies corrections', async () => {
  const song = JSON.parse((await beats(wav, '--half', '--offset', '-100', '--json')).out);
  expect(song.beats).toEqual([0.2, 1.4, 2.6, 3.8].map((time) => expect.closeTo(time, 1.5)));
});

test.each<[string, Uint8Array, RegExp]>([
  ['an empty file', new Uint8Array(), /empty/],
  ['text', Buffer.from('Not a song.\n'.repeat(100)), /not audio/],
  ['a cut wav', wav.subarray(0, wav.length / 2), /cut short/],
  ['a cut header', wav.subarray(0, 30), /cut short/],
  ['a cut ogg', Buffer.from('OggS\0\x02'), /cut short/],
  ['a cut flac', Buffer.from('fLaC\0\0\0\x22'), /cut short/],
  ['a wav with no samples', encodeWav([new Float32Array()], 8000), /no audio/],
  ['a silent wav', encodeWav([new Float32Array(24_000)], 8000), /silent/],
  ['a silent mp3 with a tag', Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\0\x02\0\0'), silentMp3(100)]), /silent/],
  ['an mp3 of twelve minutes', silentMp3(20_000), /too long: it lasts 12:00, and the limit is 10 minutes/],
])('refuses %s by name', async (_, bytes, message) => {
  const { code, out, err } = await beats(bytes);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toContain(file);
  expect(err).toMatch(message);
});
