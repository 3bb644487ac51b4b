/**
 * The tempo is the pulse whose whole metre repeats: its subdivisions, its bar and its phrase. A dotted rhythm repeats
 * at three sixteenths too, but its multiples miss the bar, which is how a pulse at 2/3 or 3/4 of the tempo loses.
 */
import { fft, ifft } from 'fourier-transform';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { movingMean, sum, valueAt } from './series.js';

export const SLOWEST_BPM = 58;
export const FASTEST_BPM = 215;
/** The ratio between the tempos that are tried: sixteen beats of one are within a frame or so of the next's. */
const TEMPO_STEP = 1.001;
/** Where half or double fits as well, the tempo is reported in this range. Its ends allow for the error of a step. */
const USUAL_BPM = [84.8, 170.4];
/** The tempo that a tie goes to. */
const LIKELIEST_BPM = 120;
/** In frames either side. Taking out the mean over this span leaves rhythm and drops swells. */
const SWELL_REACH = 50;
/** A lag is used only where this share of the song overlaps itself. */
const LEAST_OVERLAP = 0.2;
/** In seconds: a clip no longer than this may be a loop, cut to a whole number of bars. */
const LONGEST_LOOP = 33;
/** In seconds: how far a loop's length may be from whole bars, with an encoder's padding. */
const LOOP_SLACK = 0.06;
/** A correlation at thirds of a beat below this is chance, and no shuffle. */
const LEAST_THIRDS = 0.05;
/** What each level of the metre counts for. They add up to 1. */
const WEIGHTS = { subdivision: 0.06, beat: 0.26, everyBeat: 0.17, bars: 0.51 };
/** Odds against the rarer readings, which settle a near tie: three beats in a bar, three notes in a beat, a slow beat. */
const ODDS = { waltz: 0.9, swung: 0.96, slow: 0.9 };
/** The score falls by this much of r + 1/r - 2, where r is the tempo over the likeliest: by 15% an octave away. */
const TEMPO_PRIOR = 0.3;
/** Added to the score of a tempo at which the clip is a loop, and of one that leaves it three bars of four beats. */
const LOOP_BONUS = 0.05;
const ODD_LOOP_BONUS = 0.035;
/** Tempos within this ratio are one. */
const SAME_TEMPO = 1.04;

interface Pulse {
  /** In seconds. */
  readonly period: number;
  /** Whether a beat divides in three, as in swing, and not in two. */
  readonly swung: boolean;
  /** The mean correlation of the song with itself across the metre, up to 1. */
  readonly salience: number;
}

export interface Tempo extends Pulse {
  /** The scores of half or double the tempo, and of the best unrelated one, as shares of its own. */
  readonly rivals: { readonly octave: number; readonly other: number };
}

interface Reading extends Pulse {
  /** Whether a bar has three beats. */
  readonly waltz: boolean;
  /** Whether the notes within a beat lie on its thirds, and none at its middle. */
  readonly onlyThirds: boolean;
  readonly score: number;
}

/** The correlation of the onsets with themselves at each lag. Registers are kept apart, so a kick matches no hat. */
export function autocorrelate(registers: Onsets['registers']): Float32Array {
  const frames = registers[0].length;
  let size = 2;
  while (size < 2 * frames) size *= 2;
  const padded = new Float64Array(size);
  const power = new Float64Array(size / 2 + 1);
  for (const register of registers) {
    const blurred = movingMean(register, 1);
    const swell = movingMean(register, SWELL_REACH);
    for (let i = 0; i < frames; i++) padded[i] = blurred[i] - swell[i];
    const [re, im] = fft(padded);
    for (let i = 0; i < power.length; i++) power[i] += re[i] * re[i] + im[i] * im[i];
  }
  const products = ifft(power, new Float64Array(power.length));
  // Long lags overlap less. That is made up for only in part, since they also rest on less.
  return Float32Array.from(
    { length: Math.floor(frames * (1 - LEAST_OVERLAP)) },
    (_, lag) => products[lag] / (products[0] || 1) / Math.sqrt(1 - lag / frames),
  );
}

/** The beats in a clip of this length, where they make a loop: whole bars of three or four, doubled or not. */
export function loopBeats(period: number, duration: number): number | undefined {
  if (duration > LONGEST_LOOP) return undefined;
  return [4, 6, 8, 12, 16, 24, 32, 48, 64].find((beats) => Math.abs(beats * period - duration) < LOOP_SLACK);
}

function read(correlation: Float32Array, bpm: number, duration: number): Reading {
  const period = 60 / bpm;
  const lag = period * ONSET_RATE;
  const at = (...multiples: number[]): number => {
    const heard = multiples.filter((beats) => beats * lag < correlation.length - 1);
    return heard.length > 0 ? sum(heard.map((beats) => valueAt(correlation, beats * lag))) / heard.length : 0;
  };
  const halves = Math.max(at(1 / 2), 0);
  const thirds = at(1 / 3, 2 / 3);
  const inFour = at(2, 4, 8, 16);
  // One repeat at three beats is too little to make a waltz of a clip that is shorter than two such bars.
  const inThree = ODDS.waltz * at(3, 6, 12) * Math.min(1, correlation.length / (6 * lag));
  const salience =
    WEIGHTS.subdivision * Math.max(halves, thirds) +
    WEIGHTS.beat * at(1) +
    WEIGHTS.everyBeat * at(1, 2, 3, 4, 5, 6, 7, 8) +
    WEIGHTS.bars * Math.max(inFour, inThree);

  const swung = thirds > halves;
  const waltz = inThree > inFour;
  const prior = 1 - TEMPO_PRIOR * (bpm / LIKELIEST_BPM + LIKELIEST_BPM / bpm - 2);
  const odds = prior * (swung ? ODDS.swung : 1) * (bpm < USUAL_BPM[0] ? ODDS.slow : 1);
  const beats = loopBeats(period, duration);
  const bonus = beats === undefined ? 0 : beats % 3 === 0 && !waltz ? ODD_LOOP_BONUS : LOOP_BONUS;
  const onlyThirds = halves === 0 && thirds > LEAST_THIRDS;
  return { period, swung, salience, waltz, onlyThirds, score: salience * odds + bonus };
}

/** Half a slow shuffle's beat falls between its notes, and two beats of a waltz across its bars: neither fits as well. */
function inUsualRange(best: Reading, readAt: (bpm: number) => Reading): Pulse {
  const { period, salience } = best;
  if (60 / period < USUAL_BPM[0] && !best.onlyThirds) {
    return { period: period / 2, salience, swung: readAt(120 / period).swung };
  }
  return 60 / period > USUAL_BPM[1] && !best.waltz ? { period: period * 2, salience, swung: false } : best;
}

/** `duration` is the length of the file in seconds, silence included. */
export function findTempo(registers: Onsets['registers'], duration: number): Tempo {
  const correlation = autocorrelate(registers);
  const readAt = (bpm: number): Reading => read(correlation, bpm, duration);
  const readings: Reading[] = [];
  for (let bpm = SLOWEST_BPM; bpm <= FASTEST_BPM; bpm *= TEMPO_STEP) readings.push(readAt(bpm));
  const best = readings.reduce((most, next) => (next.score > most.score ? next : most));
  const { period, swung, salience } = inUsualRange(best, readAt);

  const isAt = (reading: Reading, ...multiples: number[]): boolean =>
    multiples.some(
      (times) => Math.max(reading.period / period / times, (times * period) / reading.period) < SAME_TEMPO,
    );
  const top = (isAmong: (reading: Reading) => boolean): number =>
    Math.max(...readings.filter(isAmong).map(({ score }) => score), Number.MIN_VALUE);
  const octave = top((reading) => isAt(reading, 1 / 2, 2)) / top((reading) => isAt(reading, 1));
  const other = top((reading) => !isAt(reading, 1 / 2, 1, 2)) / top(() => true);
  return { period, swung, salience, rivals: { octave, other } };
}

/** The salience of one tempo, or of its half or double if that is more. */
export function salienceOf(registers: Onsets['registers'], period: number): number {
  const correlation = autocorrelate(registers);
  return Math.max(...[30, 60, 120].map((minute) => read(correlation, minute / period, Infinity).salience));
}
