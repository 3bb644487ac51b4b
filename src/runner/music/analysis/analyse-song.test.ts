import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { PIECE_NAMES, pieceBeats } from '../synth/arrangement.js';
import { renderPiece } from '../synth/mixdown.js';
import { PIECES } from '../synth/pieces.js';
import { analyseSong } from './analyse-song.js';
import { mixToMono } from './mono.js';
import { DOUBTFUL_CONFIDENCE } from './song.js';
import { makeSong, STYLES } from './test-song.js';
import type { SongRecipe, StyleName } from './test-song.js';

const RATE = 22_050;

function worstMiss(times: readonly number[], grid: readonly number[]): number {
  return Math.max(...times.map((time) => Math.min(...grid.map((beat) => Math.abs(beat - time)))));
}

function expectBeats(recipe: SongRecipe) {
  const { samples, sampleRate, beats } = makeSong(recipe);
  const song = analyseSong(samples, sampleRate);
  const bpm = (60 * (beats.length - 1)) / (beats.at(-1)! - beats[0]);
  expect(Math.abs(song.bpm / bpm - 1)).toBeLessThan(0.01);
  expect(worstMiss(song.beats, beats)).toBeLessThan(0.03);
  expect(song.beats.length).toBeGreaterThanOrEqual(beats.length - 1);
  return song;
}

function sound(seconds: number, wave: (i: number) => number): Float32Array {
  return Float32Array.from({ length: seconds * RATE }, (_, i) => wave(i));
}

describe.each(Object.keys(STYLES) as StyleName[])('tempo within 1% and beats within 30 ms: %s', (style) => {
  const seed = Object.keys(STYLES).indexOf(style);
  const random = new Random(seed);

  it('played loosely, after silence', () => {
    expectBeats({
      style,
      seed,
      bpm: random.range(86, 169),
      seconds: 9,
      silence: random.range(0, 2),
      looseness: 0.008,
    });
  });

  it('as a short loop', () => {
    const bpm = random.range(90, 165);
    expectBeats({ style, seed, bpm, seconds: ((style === 'waltz' ? 12 : random.pick([4, 8])) * 60) / bpm });
  });
});

describe('analyseSong', () => {
  it.each(PIECE_NAMES)('finds the beats of %s', (name) => {
    const beats = pieceBeats(128, 24);
    const song = analyseSong(mixToMono(renderPiece(PIECES[name], beats, RATE / 2)), RATE / 2);
    expect(Math.abs(song.bpm / 128 - 1)).toBeLessThan(0.01);
    expect(worstMiss(beats, song.beats)).toBeLessThan(0.03);
  });

  it.each([0.003, 0.02])('follows a tempo that sways by %d', (drift) => {
    expectBeats({ style: 'rock', bpm: 112, seconds: 45, drift });
  });

  it.each<[string, StyleName, number, (beat: number) => number]>([
    ['a step up', 'funk', 120, (beat) => (beat < 20 ? 1 : 140 / 120)],
    ['a step down to three quarters', 'rock', 156, (beat) => (beat < 28 ? 1 : 0.75)],
    ['a step of 4%', 'house', 124, (beat) => (beat < 20 ? 1 : 1.04)],
    ['a step over the top of the usual range', 'rock', 160, (beat) => (beat < 36 ? 1 : 1.1)],
    ['a faster middle', 'shuffle', 100, (beat) => (beat < 12 || beat >= 32 ? 1 : 1.4)],
    ['a gradual rise by a quarter', 'breakbeat', 100, (beat) => 1 + beat / 180],
    ['a drop to half', 'rock', 140, (beat) => (beat < 24 ? 1 : 0.5)],
    ['a rise to double', 'house', 72, (beat) => (beat < 16 ? 1 : 2)],
    ['a rise to double that lasts four bars', 'shuffle', 100, (beat) => (beat >= 16 && beat < 32 ? 2 : 1)],
    ['a rise by half, past the usual range', 'dembow', 120, (beat) => (beat < 24 ? 1 : 1.5)],
    ['one slow bar', 'funk', 118, (beat) => (beat >= 20 && beat < 24 ? 0.7 : 1)],
    ['one bar a tenth faster', 'rock', 123, (beat) => (beat >= 28 && beat < 32 ? 1.1 : 1)],
    ['one fast bar, which ends on the old beat', 'reggae', 104, (beat) => (beat >= 20 && beat < 24 ? 4 / 3 : 1)],
    ['two fast bars, which end on the old beat', 'reggae', 104, (beat) => (beat >= 20 && beat < 28 ? 4 / 3 : 1)],
    ['a beat that is held', 'trance', 126, (beat) => (beat === 23 ? 0.6 : 1)],
  ])('follows %s', (_, style, bpm, pace) => {
    const { samples, beats } = makeSong({ style, bpm, pace, seconds: 23.9, looseness: 0.006 });
    const song = analyseSong(samples, RATE);
    expect(worstMiss(song.beats, beats)).toBeLessThan(0.03);
    expect(worstMiss(beats.slice(0, -1), song.beats)).toBeLessThan(0.03);
    expect(song.confidence).toBeGreaterThan(DOUBTFUL_CONFIDENCE);
  });

  it.each<[StyleName, number, number, (beat: number) => number]>([
    ['rock', 134, 27, (beat) => (beat >= 20 && beat < 28 ? 1 - 0.02 * (beat - 19) : 1)],
    ['dotted', 76, 15, (beat) => (beat < 16 ? 1 : 2)],
  ])('keeps the beat through a fill before %s at %i BPM changes tempo', (style, bpm, fill, pace) => {
    const { samples, beats } = makeSong({ style, bpm, pace, fill, seconds: 23.9, looseness: 0.006 });
    const song = analyseSong(samples, RATE);
    expect(worstMiss(song.beats, beats)).toBeLessThan(0.03);
    expect(worstMiss(beats.slice(0, -1), song.beats)).toBeLessThan(0.03);
  });

  /** Six bars, a pause of so many beats, and six bars more. */
  function analysePaused(style: StyleName, bpm: number, pause: number) {
    const { samples, beats } = makeSong({ style, bpm, seconds: (24 * 60) / bpm, seed: 1, looseness: 0.005 });
    const resumes = ((24 + pause) * 60) / bpm;
    const whole = new Float32Array(Math.round(resumes * RATE) + samples.length);
    for (const start of [0, resumes]) whole.set(samples, Math.round(start * RATE));
    const played = beats.slice(0, 24).flatMap((beat) => [beat, beat + resumes]);
    const song = analyseSong(whole, RATE);
    return { miss: worstMiss(played, song.beats), confidence: song.confidence };
  }

  it.each<[StyleName, number, number]>([
    ['rock', 120, 0.5],
    ['funk', 104, 1.25],
    ['dembow', 132, 0.25],
    ['breakbeat', 132, 0.25],
    ['piano', 140, 0.5],
    ['house', 126, 4.75],
  ])('finds the beat of %s at %i BPM again after a pause of %f beats', (style, bpm, pause) => {
    const { miss, confidence } = analysePaused(style, bpm, pause);
    expect(miss).toBeLessThan(0.03);
    expect(confidence).toBeGreaterThan(DOUBTFUL_CONFIDENCE);
  });

  it('finds most beats in three bars that open between two, and is doubtful of all that it misses', () => {
    const hardest = { breakbeat: 157, halfTime: 159, arpeggio: 124, funk: 98 };
    const missed = (Object.keys(STYLES) as StyleName[]).flatMap((style, i) => {
      const bpm = hardest[style] ?? 90 + 5 * i;
      const { samples, beats } = makeSong({ style, bpm, seconds: (12 * 60) / bpm, seed: 7, looseness: 0.006 });
      const cut = (1.5 * 60) / bpm - 0.01;
      const song = analyseSong(samples.subarray(Math.round(cut * RATE)), RATE);
      const played = beats.map((beat) => beat - cut);
      return worstMiss(song.beats, played) < 0.03 ? [] : [song.confidence];
    });
    expect(missed.length).toBeLessThanOrEqual(4);
    expect(Math.max(...missed)).toBeLessThan(DOUBTFUL_CONFIDENCE);
  });

  it('is less sure of a tempo whose half fits as well', () => {
    const confidenceAt = (bpm) => analyseSong(makeSong({ style: 'rock', bpm, seconds: 9 }).samples, RATE).confidence;
    expect(confidenceAt(120)).toBeGreaterThan(0.8);
    expect(confidenceAt(75)).toBeLessThan(0.7);
  });

  it('follows a live drummer, whose tempo wanders and whose notes are loose', () => {
    const random = new Random(3);
    let [pace, trend] = [1, 0];
    const wander = () => (pace += trend = 0.8 * trend + random.range(-0.004, 0.004)) + random.range(-0.01, 0.01);
    expectBeats({ style: 'rock', bpm: 112, seconds: 30, pace: wander, looseness: 0.015 });
  });

  it('is doubtful of a song that is in free time for half its length', () => {
    const random = new Random(4);
    const pace = (beat: number) => (beat < 24 ? 1 : random.range(0.5, 1.5));
    const { samples } = makeSong({ style: 'metronome', bpm: 120, seconds: 24, pace });
    expect(analyseSong(samples, RATE).confidence).toBeLessThan(DOUBTFUL_CONFIDENCE);
  });

  it('stays on the beat through a quiet intro of off-beats, and finds it quiet', () => {
    const { loudness, confidence } = expectBeats({ style: 'house', bpm: 120, seconds: 24, intro: 12 });
    expect(Math.max(...loudness.slice(0, 22))).toBeLessThan(0.35);
    expect(Math.min(...loudness.slice(25))).toBeGreaterThan(0.7);
    expect(confidence).toBeGreaterThan(0.8);
  });

  it.each([8000, 11_025, 48_000, 96_000])('reads %i samples a second', (sampleRate) => {
    expectBeats({ style: 'funk', bpm: 104, seconds: 6, sampleRate });
  });

  it('does not take three bars at 90 for a loop of four at 120', () => {
    expectBeats({ style: 'funk', bpm: 90, seconds: 8 });
  });

  it.each([
    [60, 120],
    [75, 150],
    [86, 86],
    [169, 169],
    [180, 90],
    [200, 100],
  ])('reports %i BPM as %i', (bpm, reported) => {
    const { samples } = makeSong({ style: 'rock', bpm, seconds: 9 });
    expect(Math.abs(analyseSong(samples, RATE).bpm / reported - 1)).toBeLessThan(0.01);
  });

  it('hears stereo whose channels cancel', () => {
    const { samples, beats } = makeSong({ style: 'rock', bpm: 131, seconds: 5 });
    const mono = mixToMono([samples, samples.map((sample) => -sample)]);
    expect(worstMiss(analyseSong(mono, RATE).beats, beats)).toBeLessThan(0.03);
  });

  it('is not thrown by a very quiet song or a sample that is no number', () => {
    const samples = makeSong({ style: 'rock', bpm: 131, seconds: 5 }).samples.map((sample) => sample / 100);
    samples[30_000] = NaN;
    expect(analyseSong(samples, RATE).bpm).toBeCloseTo(131, 0);
  });

  it('reports progress that rises to 1', () => {
    const shares: number[] = [];
    analyseSong(makeSong({ style: 'rock', bpm: 120, seconds: 4 }).samples, RATE, (share) => shares.push(share));
    expect(shares.length).toBeGreaterThan(2);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  const random = new Random(5);
  let drop = 0;
  const rain = () => random.range(-1, 1) * (drop = random.next() < 5 / RATE ? random.range(0.2, 1) : drop * 0.998);
  it.each<[string, number, (i: number) => number, RegExp]>([
    ['silence', 3, () => 0, /silent/],
    ['dither', 3, () => (random.below(3) - 1) / 32_768, /silent/],
    ['a constant offset', 3, () => 0.25, /silent/],
    ['noise', 5, () => random.range(-0.5, 0.5), /no steady beat/],
    ['a held note', 10, (i) => (((i * 55) / RATE) % 1) - 0.5, /no steady beat/],
    ['drops at random times', 20, rain, /no steady beat/],
    ['one bang', 5, (i) => (i > RATE && i < RATE + 500 ? random.range(-1, 1) : 0), /no steady beat/],
    ['one second', 1, () => random.range(-1, 1), /too short/],
  ])('refuses %s', (_, seconds, wave, message) => {
    expect(() => analyseSong(sound(seconds, wave), RATE)).toThrow(message);
  });

  it('refuses a song past the stated length', () => {
    expect(() => analyseSong(new Float32Array(601 * 8000), 8000)).toThrow(/10:01.*10 minutes/);
  });
});
