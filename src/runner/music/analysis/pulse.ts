/**
 * Lays a pulse over the song: one tick a beat, locked to the onsets but on any subdivision. The beat and the off-beat
 * count alike here, so a passage of off-beats cannot pull the pulse over; which of them is the beat is decided afterwards.
 */
import { fitLine } from './line-fit.js';
import { ONSET_RATE } from './onsets.js';
import { indexOfMax, movingMean, valueAt } from './series.js';
import type { Tempo } from './tempo.js';

/** Steps in a beat: 2 ms each at 120 BPM, and divisible into halves, thirds and quarters. */
const PHASES = 240;
/** The most steps that the pulse gains or loses in a beat: a tempo 8% from the one expected. */
const MAX_SLIP = 20;
const SLIPS = 2 * MAX_SLIP + 1;
/** Beats either side over which a drifting pulse is smoothed. */
const SMOOTHING_REACH = 2;
/** A steady pulse is looked for within this share of the tempo, and within this many beats over the whole song. */
const STEADY_TEMPO_REACH = 0.02;
const STEADY_BEAT_REACH = 2;
/** A loop's length gives its tempo better than a few loosely played notes do, if it fits this share as well. */
const LOOP_FIT = 0.93;
/** The pulse is steady if that fits this share as well as one that drifts, which also chases every loose note. */
const STEADY_FIT = 0.94;
/** Likewise in every passage of this many beats, or a few bars that rush would be lost in a long, steady song. */
const PASSAGE = { beats: 12, steadyFit: 0.55 };
/**
 * The cost of one step more or less of slip, in onset strength: a fraction of one clear beat. The stiff pulse judges
 * whether a song is steady, and the supple one follows a song that is not.
 */
const SLIP_COST = { stiff: 4, supple: 1.5 };
/** Where a beat's notes fall, as shares of it, and what each counts for. */
const STRAIGHT_COMB = [
  [0, 1],
  [1 / 4, 0.7],
  [1 / 2, 1],
  [3 / 4, 0.7],
];
const SWUNG_COMB = [
  [0, 1],
  [1 / 3, 0.5],
  [2 / 3, 0.5],
];

export function combOf(swung: boolean): readonly (readonly number[])[] {
  return swung ? SWUNG_COMB : STRAIGHT_COMB;
}

function wrap(phase: number): number {
  return ((phase % PHASES) + PHASES) % PHASES;
}

/** For each slice of the song one period long, how well a tick at each phase fits its onsets. */
function measureFits(strength: Float32Array, { period, swung }: Tempo): Float32Array[] {
  const comb = combOf(swung);
  const frames = period * ONSET_RATE;
  const blurred = movingMean(strength, 1);
  return Array.from({ length: Math.ceil(strength.length / frames) }, (_, slice) => {
    const fits = new Float32Array(PHASES);
    for (let phase = 0; phase < PHASES; phase++) {
      const value = valueAt(blurred, (slice + phase / PHASES) * frames);
      for (const [part, weight] of comb) fits[wrap(phase - part * PHASES)] += weight * value;
    }
    return fits;
  });
}

function totalFit(fits: readonly Float32Array[], phases: readonly number[]): number {
  return phases.reduce((total, phase, slice) => total + fits[slice][wrap(Math.round(phase))], 0);
}

/** The best phase for each slice that moves by the same amount every beat. */
function steadyPhases(fits: readonly Float32Array[], leastSlip: number, mostSlip: number): number[] {
  let best = { fit: -1, start: 0, slip: 0 };
  const totals = new Float32Array(PHASES);
  for (let slip = leastSlip; slip <= mostSlip; slip += 1 / fits.length) {
    totals.fill(0);
    for (let slice = 0; slice < fits.length; slice++) {
      const fit = fits[slice];
      const shift = wrap(Math.round(slip * slice));
      for (let phase = 0; phase < PHASES - shift; phase++) totals[phase] += fit[phase + shift];
      for (let phase = PHASES - shift; phase < PHASES; phase++) totals[phase] += fit[phase + shift - PHASES];
    }
    const start = indexOfMax(totals);
    if (totals[start] > best.fit) best = { fit: totals[start], start, slip };
  }
  return fits.map((_, slice) => best.start + best.slip * slice);
}

/** Lets state `i` take the path of the state whose slip is `step` more, if that is better in spite of the cost. */
function relax(scores: Float32Array, changes: Int8Array, i: number, step: 1 | -1, cost: number): void {
  const score = scores[i + step * PHASES] - cost;
  if (score <= scores[i]) return;
  scores[i] = score;
  changes[i] = changes[i + step * PHASES] + step;
}

/** The best phase for each slice where the tempo may change at a cost: Viterbi's search over phase and slip. */
function driftingPhases(fits: readonly Float32Array[], slipCost: number): number[] {
  const states = SLIPS * PHASES;
  const changes = new Int8Array(fits.length * states);
  let scores = new Float32Array(states);
  let next = new Float32Array(states);
  for (let slice = 0; slice < fits.length; slice++) {
    const fit = fits[slice];
    const change = changes.subarray(slice * states, (slice + 1) * states);
    // The cost of a change grows evenly with its size, so one sweep each way finds the best slip to have come from.
    for (let i = PHASES; i < states; i++) relax(scores, change, i, -1, slipCost);
    for (let i = states - PHASES - 1; i >= 0; i--) relax(scores, change, i, 1, slipCost);
    for (let row = 0; row < SLIPS; row++) {
      let from = wrap(MAX_SLIP - row);
      for (let phase = 0; phase < PHASES; phase++) {
        next[row * PHASES + phase] = scores[row * PHASES + from] + fit[phase];
        if (++from === PHASES) from = 0;
      }
    }
    [scores, next] = [next, scores];
  }
  const last = indexOfMax(scores);
  let row = Math.floor(last / PHASES);
  let phase = last % PHASES;
  const phases: number[] = [];
  for (let slice = fits.length - 1; slice >= 0; slice--) {
    phases.push(phase);
    phase -= row - MAX_SLIP;
    row += changes[slice * states + row * PHASES + wrap(phase)];
  }
  return phases.reverse();
}

function isSteady(fits: readonly Float32Array[], even: readonly number[], drifting: readonly number[]): boolean {
  const total = totalFit(fits, drifting);
  if (totalFit(fits, even) < STEADY_FIT * total) return false;
  // Measured against the whole song, so that a passage with no clear notes has no say.
  const allowed = ((1 - PASSAGE.steadyFit) * total * PASSAGE.beats) / fits.length;
  return fits.every((_, start) => {
    const part = <T>(values: readonly T[]): T[] => values.slice(start, start + PASSAGE.beats);
    return totalFit(part(fits), part(drifting)) - totalFit(part(fits), part(even)) <= allowed;
  });
}

function smooth(phases: readonly number[]): number[] {
  return phases.map((_, slice) => {
    const start = Math.max(slice - SMOOTHING_REACH, 0);
    const near = phases.slice(start, slice + SMOOTHING_REACH + 1);
    const offsets = near.map((_, i) => start + i - slice);
    const weights = offsets.map((offset) => SMOOTHING_REACH + 1 - Math.abs(offset));
    return fitLine(offsets, near, weights).intercept;
  });
}

/**
 * Returns ticks in seconds, from before the song to after it. `loopPeriod` is the beat at which the clip would be a
 * seamless loop, if there is one.
 */
export function findPulse(strength: Float32Array, tempo: Tempo, loopPeriod?: number): number[] {
  const fits = measureFits(strength, tempo);
  const reach = PHASES * Math.min(STEADY_TEMPO_REACH, STEADY_BEAT_REACH / fits.length);
  let even = steadyPhases(fits, -reach, reach);
  if (loopPeriod !== undefined) {
    const slip = PHASES * (1 - tempo.period / loopPeriod);
    const looped = steadyPhases(fits, slip, slip);
    if (totalFit(fits, looped) >= LOOP_FIT * totalFit(fits, even)) even = looped;
  }
  const drifting = (slipCost: number): number[] => smooth(driftingPhases(fits, slipCost));
  const phases = isSteady(fits, even, drifting(SLIP_COST.stiff)) ? even : drifting(SLIP_COST.supple);

  // The count of beats at a time is the count of periods, less the phase. A tick is where that is a whole number.
  const counts = phases.map((phase, slice) => slice + 0.5 - phase / PHASES);
  const ticks: number[] = [];
  let slice = 0;
  for (let count = Math.floor(counts[0]) - 2; count < counts[counts.length - 1] + 2; count++) {
    while (slice < counts.length - 2 && counts[slice + 1] < count) slice++;
    ticks.push((slice + 0.5 + (count - counts[slice]) / (counts[slice + 1] - counts[slice])) * tempo.period);
  }
  return ticks;
}
