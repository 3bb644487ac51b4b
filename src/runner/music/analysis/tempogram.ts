/** The tempo from second to second. Half and double count as one tempo here, so the bins go round a circle of one octave. */
import { exp } from '../../../core/math/elementary.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { indexOfMax, movingMean, valueAt } from './series.js';
import { autocorrelate, FASTEST_BPM, SLOWEST_BPM } from './tempo.js';

/** In an octave: 0.6% apart. */
const BINS = 120;
/** In seconds either side: enough for a slow bar to repeat. */
const WINDOW_REACH = 3;
/** What each level of the metre counts for. They add up to 1. */
const WEIGHTS = { subdivision: 0.15, beat: 0.3, twoBeats: 0.25, bar: 0.3 };
/** The most bins that a tempo glides in a second, and the cost of each, in salience. */
const GLIDE = { reach: 4, cost: 0.015 };
/** The cost of a sudden change: a few seconds of a plain beat. */
const JUMP_COST = 0.4;
/** A tempo with this share of the best one's salience fits as well. A near tie is then no change. */
const AS_GOOD = 0.92;
/** In seconds either side. */
const SMOOTHING_REACH = 2;

/** For each second, the salience of each bin. */
export type Tempogram = readonly Float32Array[];

function ratioOf(bins: number): number {
  return exp((bins * Math.LN2) / BINS);
}

/** From one bin to another by the shorter way round. */
function distance(from: number, to: number): number {
  return ((to - from + 1.5 * BINS) % BINS) - BINS / 2;
}

function salienceAt(correlation: Float32Array, bpm: number): number {
  const at = (beats: number): number => valueAt(correlation, (beats * 60 * ONSET_RATE) / bpm);
  return (
    WEIGHTS.subdivision * Math.max(at(1 / 2), (at(1 / 3) + at(2 / 3)) / 2) +
    WEIGHTS.beat * at(1) +
    WEIGHTS.twoBeats * at(2) +
    WEIGHTS.bar * Math.max(at(3), at(4))
  );
}

export function findTempogram({ registers }: Onsets): Tempogram {
  return Array.from({ length: Math.ceil(registers[0].length / ONSET_RATE) }, (_, second) => {
    const [from, to] = [-WINDOW_REACH, WINDOW_REACH].map((reach) => Math.max(second + 0.5 + reach, 0) * ONSET_RATE);
    const correlation = autocorrelate(registers.map((register) => register.subarray(from, to)));
    const saliences = new Float32Array(BINS);
    for (let bin = 0; SLOWEST_BPM * ratioOf(bin) <= FASTEST_BPM; bin++) {
      saliences[bin % BINS] = Math.max(saliences[bin % BINS], salienceAt(correlation, SLOWEST_BPM * ratioOf(bin)));
    }
    return saliences;
  });
}

/** Viterbi's search for the bin of each second. */
function bestPath(tempogram: Tempogram, jumpCost: number): number[] {
  let scores = new Float32Array(BINS);
  const sources = tempogram.map((saliences) => {
    const best = indexOfMax(scores);
    const source = new Uint8Array(BINS).fill(best);
    scores = saliences.map((salience, bin) => {
      let score = scores[best] - jumpCost;
      for (let glide = -GLIDE.reach; glide <= GLIDE.reach; glide++) {
        const from = (bin + glide + BINS) % BINS;
        const glided = scores[from] - GLIDE.cost * Math.abs(glide);
        if (glided > score) [score, source[bin]] = [glided, from];
      }
      return score + salience;
    });
    return source;
  });
  const path = [indexOfMax(scores)];
  for (let second = sources.length - 1; second > 0; second--) path.push(sources[second][path[path.length - 1]]);
  return path.reverse();
}

/** The seconds at which the tempo changes suddenly. */
export function findTempoChanges(tempogram: Tempogram): number[] {
  const levelled = tempogram.map((saliences) => {
    const enough = AS_GOOD * saliences[indexOfMax(saliences)];
    return saliences.map((salience) => Math.min(salience, enough));
  });
  const path = bestPath(levelled, JUMP_COST);
  return [...path.keys()].filter((i) => i > 0 && Math.abs(distance(path[i - 1], path[i])) > GLIDE.reach);
}

/** The tempo of each second as a multiple of the first's, where it only glides. */
export function findTempoCurve(tempogram: Tempogram): Float32Array {
  const path = bestPath(tempogram, Infinity);
  const bins = new Float32Array(path.length);
  for (let i = 1; i < path.length; i++) bins[i] = bins[i - 1] + distance(path[i - 1], path[i]);
  return movingMean(bins, SMOOTHING_REACH).map(ratioOf);
}
