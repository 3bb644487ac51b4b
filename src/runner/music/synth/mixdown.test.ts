import { describe, expect, test } from 'vitest';
import { arrange, PIECE_NAMES, pieceBeats, pieceLoudness, playableBeats } from './arrangement.js';
import { renderEffect } from './effects.js';
import { BELL, MARIMBA, PLUCK, SYNTH_BASS } from './instruments.js';
import { CEILING, renderPiece } from './mixdown.js';
import { PIECES } from './pieces.js';
import { notesOf } from './score.js';
import { frequencyOf } from './voices.js';
import { Random } from '../../../core/math/random.js';

const RATE = 12_000;

const slice = (samples, from, to) => samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
const rms = (samples) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
const decibels = (level) => 20 * Math.log10(level);

describe.each(PIECE_NAMES)('%s', (name) => {
  const piece = PIECES[name];

  test('never clips, has no offset, ends in silence, and is as loud as its beats say', () => {
    const beats = pieceBeats(160, 60);
    const channels = renderPiece(piece, beats, RATE);
    for (const samples of channels) {
      expect(peak(samples)).toBeLessThanOrEqual(CEILING);
      expect(Math.abs(samples.reduce((sum, x) => sum + x, 0) / samples.length)).toBeLessThan(0.005);
      expect(peak(samples.subarray(-RATE / 10))).toBeLessThan(0.002);
    }
    const loudness = pieceLoudness(60);
    const measured = [...new Set(loudness)]
      .sort((a, b) => a - b)
      .map((value) => slice(channels[0], beats[loudness.indexOf(value)], beats[loudness.lastIndexOf(value)] + 60 / 160))
      .map((section) => decibels(rms(section)));
    expect(measured).toEqual(measured.toSorted((a, b) => a - b));
    expect(measured.at(-1)! - measured[0]).toBeGreaterThan(8);
    expect(measured.at(-1)).toBeGreaterThan(-16);
  });

  test('strikes something on every beat of a long piece', () => {
    const struck = new Set(notesOf(piece, 640).map((note) => note.beat));
    expect(Array.from({ length: 641 }, (_, beat) => beat).filter((beat) => !struck.has(beat))).toEqual([]);
  });

  test('is the same each time', () => {
    const [first, second] = [0, 1].map(() => renderPiece(piece, pieceBeats(200, 8), RATE)[1]);
    expect(Buffer.from(first.buffer).equals(Buffer.from(second.buffer))).toBe(true);
  });
});

test('drums fall within a millisecond of beats that drift', () => {
  const beats = Array.from({ length: 16 }, (_, i) => 3 + 0.9 * i - 0.006 * i * i);
  const [left] = renderPiece({ ...PIECES.updraft, parts: { kick: PIECES.updraft.parts.kick } }, beats, RATE);
  for (const beat of beats.slice(1)) {
    const onset = slice(left, beat - 0.05, beat + 0.05).findIndex((x) => Math.abs(x) > 0.02) / RATE - 0.05;
    expect(Math.abs(onset)).toBeLessThan(0.001);
  }
});

test.each(Object.entries({ BELL, MARIMBA, PLUCK, SYNTH_BASS }))('%s is in tune', (_, voice) => {
  const samples = voice({ frequency: frequencyOf(57), seconds: 1, rate: RATE, random: new Random(1) });
  const power = (hertz) =>
    Math.hypot(
      ...[Math.sin, Math.cos].map((wave) =>
        samples.reduce((sum, x, i) => sum + x * wave((2 * Math.PI * hertz * i) / RATE), 0),
      ),
    );
  const scan = Array.from({ length: 31 }, (_, i) => power(205 + i));
  expect(Math.abs(205 + scan.indexOf(Math.max(...scan)) - 220)).toBeLessThanOrEqual(1);
});

test('a piece of any length has a bar for each four beats, and ends in a chorus', () => {
  for (let beats = 1; beats <= 2000; beats++) {
    const bars = arrange(beats);
    expect([bars.length, bars.at(-1)!.section]).toEqual([Math.ceil(beats / 4), 'chorus']);
  }
});

test('the beats of any level are made fit to play on', () => {
  expect(playableBeats(pieceBeats(60, 600))).toEqual(pieceBeats(60, 600));
  expect(playableBeats([3])).toEqual([3, 3.5]);
  expect(playableBeats([0, 0.001, 1, 4])).toEqual([0, 1, 1.5, 2, 2.5, 3, 3.5, 4]);
  expect(playableBeats([1700, 1800]).at(-1)).toBeCloseTo(604);
});

test('a tempo or a length outside the limits is refused', () => {
  for (const bpm of [59, 201, NaN]) expect(() => pieceBeats(bpm, 60)).toThrow('from 60 to 200 BPM');
  for (const beats of [7, 60.5, 1201]) expect(() => pieceBeats(120, beats)).toThrow('from 8 to 1200');
});

test.each(['jump', 'land', 'gem', 'pad', 'crash', 'checkpoint', 'finish', 'click'] as const)(
  'the %s effect is heard, leaves room for the music, and dies away',
  (name) => {
    const samples = renderEffect(name, 48_000);
    expect(peak(samples)).toBeGreaterThan(0.15);
    expect(peak(samples)).toBeLessThan(0.8);
    expect(peak(samples.subarray(-50))).toBeLessThan(0.002);
  },
);
