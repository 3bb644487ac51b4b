/**
 * The tempo is the pulse whose whole metre repeats: its subdivisions, its bar and its phrase. A dotted rhythm repeats
 * at three sixteenths too, but its multiples miss the bar, which is how a pulse at 2/3 or 3/4 of the tempo loses.
 */
import { fft, ifft } from 'fourier-transform';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { movingMean, sum, valueAt } from './series.js';

export const T = { sub: 0.5, beat: 1.5, comb: 1, triple: 0.85, loop: 0.1, prior: 0.15, blur: 1, long: 1 };
const SLOWEST_BPM = 55;
const FASTEST_BPM = 215;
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

export interface Tempo {
  /** In seconds. */
  readonly period: number;
  /** Whether a beat divides in three, as in swing, and not in two. */
  readonly swung: boolean;
  /** The mean correlation of the song with itself across the metre, up to 1. */
  readonly salience: number;
}

/** The correlation of the onsets with themselves at each lag. Registers are kept apart, so a kick matches no hat. */
function autocorrelate({ registers }: Onsets): Float32Array {
  const frames = registers[0].length;
  let size = 2;
  while (size < 2 * frames) size *= 2;
  const padded = new Float64Array(size);
  const power = new Float64Array(size / 2 + 1);
  for (const register of registers) {
    const blurred = movingMean(register, T.blur);
    const swell = movingMean(register, SWELL_REACH);
    for (let i = 0; i < frames; i++) padded[i] = blurred[i] - swell[i];
    const [re, im] = fft(padded);
    for (let i = 0; i < power.length; i++) power[i] += re[i] * re[i] + im[i] * im[i];
  }
  const products = ifft(power, new Float64Array(power.length));
  return Float32Array.from(
    { length: Math.floor(frames * (1 - LEAST_OVERLAP)) },
    (_, lag) => products[lag] / products[0] / Math.sqrt(1 - lag / frames),
  );
}

/** The whole number of 4/4 bars, a power of two, that a clip of this length holds as a loop, counted in beats. */
export function loopBeats(period: number, duration: number): number | undefined {
  if (duration > LONGEST_LOOP) return undefined;
  return [4, 8, 16, 32, 64].find((beats) => Math.abs(beats * period - duration) < LOOP_SLACK);
}

function judge(correlation: Float32Array, period: number): Tempo & { waltz: boolean } {
  const lag = period * ONSET_RATE;
  const at = (beats: number): number => valueAt(correlation, beats * lag);
  const meanAt = (multiples: readonly number[]): number => {
    const heard = multiples.filter((beats) => beats * lag < correlation.length - 1);
    return heard.length > 0 ? sum(heard.map(at)) / heard.length : 0;
  };
  const halves = at(1 / 2);
  const thirds = (at(1 / 3) + at(2 / 3)) / 2;
  const inFour = meanAt([2, 4, 8, 16]);
  const inThree = T.triple * meanAt([3, 6, 12]) * Math.min(1, correlation.length / (6 * lag));
  const salience =
    (T.sub * Math.max(halves, thirds, 0) +
      T.beat * at(1) +
      T.comb * meanAt([1, 2, 3, 4, 5, 6, 7, 8]) +
      3 * T.long * Math.max(inFour, inThree)) /
    (T.sub + T.beat + T.comb + 3 * T.long);
  return { period, swung: thirds > Math.max(halves, 0), waltz: inThree > inFour, salience };
}

/** `duration` is the length of the file in seconds, silence included. */
export function findTempo(onsets: Onsets, duration: number): Tempo {
  const correlation = autocorrelate(onsets);
  let best = judge(correlation, 60 / LIKELIEST_BPM);
  let bestScore = -Infinity;
  for (let bpm = SLOWEST_BPM; bpm <= FASTEST_BPM; bpm *= TEMPO_STEP) {
    const tempo = judge(correlation, 60 / bpm);
    const distance = bpm / LIKELIEST_BPM + LIKELIEST_BPM / bpm - 2;
    const score = tempo.salience * (1 - 2 * T.prior * distance) + (loopBeats(tempo.period, duration) ? T.loop : 0);
    if (score > bestScore) [best, bestScore] = [tempo, score];
  }
  // Half a swung beat falls between its notes, and two beats of a waltz fall across its bars: neither fits as well.
  const bpm = 60 / best.period;
  const third = valueAt(correlation, (best.period * ONSET_RATE) / 3);
  if (bpm < USUAL_BPM[0] && !(best.swung && third > 0.05)) return { ...best, period: best.period / 2, swung: false };
  if (bpm > USUAL_BPM[1] && !best.waltz) return { ...best, period: best.period * 2, swung: false };
  return best;
}
