/**
 * Cuts a song where its tempo changes suddenly. Where it glides, a time warp evens it out, so that each section has one
 * tempo by a clock of its own.
 */
import { clamp } from '../../../core/math/scalar.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { sum, valueAt } from './series.js';
import { findTempo, salienceOf } from './tempo.js';
import type { Tempo } from './tempo.js';
import { findTempoChanges, findTempoCurve, findTempogram } from './tempogram.js';
import type { Tempogram } from './tempogram.js';

/** Onsets at random times reach a salience of up to this, over the root of the seconds that they last. */
const CHANCE_SALIENCE = 0.2;
/** However long the section, a beat fainter than this is none that a player could follow. */
const LEAST_SALIENCE = 0.05;
/** The salience of a plain dance beat. */
const PLAIN_SALIENCE = 0.45;
/** Cuts and warps are fitted to the onsets, and so find some order in any. They are believed from this clarity up. */
const LEAST_FITTED_CLARITY = 0.15;
/** A warp must raise the salience by this factor. */
const WARP_GAIN = 1.1;
/** In seconds: a shorter section shows too little to have a tempo of its own. */
const SHORTEST_SECTION = 4;
/** A section is no change if its neighbour's tempo has this share of the salience of its own, as in a dotted passage. */
const NO_CHANGE = 0.85;
/** Two tempos that halving or doubling brings within this ratio are counted alike: 165 and 175, not 165 and 87.5. */
const SAME_COUNT = 1.11;

export interface Section {
  /** In whole seconds. The true change is within a few seconds of them. */
  readonly from: number;
  readonly to: number;
  /** By the section's clock. */
  readonly tempo: Tempo;
  /** How fast that clock runs in each second, about 1. `null` where the tempo is even. */
  readonly rates: Float32Array | null;
}

/** How far a section's beat stands above chance, where 1 is plain. At 0 or less it has none. */
export function clarity({ from, to, tempo }: Section): number {
  const chance = Math.max(CHANCE_SALIENCE / Math.sqrt(to - from), LEAST_SALIENCE);
  return Math.min((tempo.salience - chance) / (PLAIN_SALIENCE - LEAST_SALIENCE), 1);
}

/** For each frame of a section's clock between two times, the frame of the song. */
export function warpFrames({ from, rates }: Pick<Section, 'from' | 'rates'>, start: number, end: number): number[] {
  const frames: number[] = [];
  for (let frame = start * ONSET_RATE; frame < end * ONSET_RATE - 0.5;) {
    frames.push(frame);
    frame += rates ? 1 / rates[clamp(Math.floor(frame / ONSET_RATE - from), 0, rates.length - 1)] : 1;
  }
  return frames;
}

export function resample(values: Float32Array, frames: readonly number[]): Float32Array {
  return new Float32Array(frames.map((frame) => valueAt(values, frame)));
}

/** `loopSeconds` is the length of the file if the section is all of it, as it may then be a loop. */
function measureSection(
  { registers }: Onsets,
  tempogram: Tempogram,
  from: number,
  to: number,
  loopSeconds: number,
): Section {
  const measure = (rates: Float32Array | null): Section => {
    const frames = warpFrames({ from, rates }, from, to);
    const warped = registers.map((register) => resample(register, frames));
    return { from, to, rates, tempo: findTempo(warped, rates ? Infinity : loopSeconds) };
  };
  const even = measure(null);
  const curve = findTempoCurve(tempogram.slice(from, Math.ceil(to)));
  const mean = sum(curve) / curve.length;
  const warped = measure(curve.map((rate) => rate / mean));
  const isBetter = warped.tempo.salience > WARP_GAIN * even.tempo.salience && clarity(warped) > LEAST_FITTED_CLARITY;
  return isBetter ? warped : even;
}

function countedLike(section: Section, other: Section): Section {
  const ratio = other.tempo.period / section.tempo.period;
  const factor = [1 / 2, 2].find((octave) => Math.max(ratio / octave, octave / ratio) < SAME_COUNT);
  return factor ? { ...section, tempo: { ...section.tempo, period: factor * section.tempo.period } } : section;
}

/** Whether the tempo of `other` does not do for `section`. */
function differs({ registers }: Onsets, section: Section, other: Section): boolean {
  const own = registers.map((register) => register.subarray(section.from * ONSET_RATE, section.to * ONSET_RATE));
  return salienceOf(own, other.tempo.period) < NO_CHANGE * salienceOf(own, section.tempo.period);
}

/** The starts of sections, without those that would leave one too short. */
function spaced(changes: readonly number[], end: number): number[] {
  const starts = [0];
  for (const change of changes) {
    if (Math.min(change - starts[starts.length - 1], end - change) >= SHORTEST_SECTION) starts.push(change);
  }
  return starts;
}

/** `duration` is the length of the file in seconds, silence included. */
export function findSections(onsets: Onsets, duration: number): Section[] {
  const end = onsets.strength.length / ONSET_RATE;
  const tempogram = findTempogram(onsets);
  const measure = (starts: readonly number[]): Section[] =>
    starts.map((from, i) =>
      measureSection(onsets, tempogram, from, starts.at(i + 1) ?? end, starts.length > 1 ? Infinity : duration),
    );
  let sections = measure(spaced(findTempoChanges(tempogram), end));
  // A passage with no clear beat of its own goes on at its neighbour's.
  const changes = sections
    .filter((section) => clarity(section) > LEAST_FITTED_CLARITY)
    .filter((next, i, clear) => i > 0 && differs(onsets, next, clear[i - 1]) && differs(onsets, clear[i - 1], next));
  if (changes.length < sections.length - 1) sections = measure([0, ...changes.map(({ from }) => from)]);
  const longest = sections.reduce((most, next) => (next.to - next.from > most.to - most.from ? next : most));
  return sections.map((section) => countedLike(section, longest));
}

/** Cuts sections again at `times`. Each part keeps its tempo, and is free to find its own phase. */
export function splitSections(sections: readonly Section[], times: readonly number[]): Section[] {
  return sections.flatMap((section) => {
    const { from, to, rates } = section;
    const starts = spaced(
      times.map((time) => Math.round(time) - from),
      to - from,
    );
    return starts.map((start, i) => ({
      ...section,
      from: from + start,
      to: from + (starts.at(i + 1) ?? to - from),
      rates: rates?.subarray(start) ?? null,
    }));
  });
}
