/** A passage's pattern: where in the beat each register has its onsets. A band mostly plays on in the same one. */
import { ONSET_RATE } from './onsets.js';
import { indexOfMax, sum, valueAt } from './series.js';

/** Places in a beat. They hold its thirds and its quarters. */
const PLACES = 12;
/** The beats either side of a break that are compared. */
export const BREAK_REACH = 12;
/** After a break the pattern is the same but shifted: shifted back, it has this likeness, and this much more than before. */
const BREAK = { likeness: 0.8, gain: 0.15 };
/** Beats whose lengths differ by less than this share are even, and a shifted pattern among them is syncopation. */
const EVEN = 0.01;
/** Where the next beat's length differs by more than this share, the tempo jumps or the music pauses. */
export const JUMP = 0.1;

/** A unit vector, place after place for each register. `registers` should be blurred to the width of a place. */
export function patternOf(beats: readonly number[], registers: readonly Float32Array[]): number[] {
  const pattern = registers.flatMap((register) => {
    const strengths = Array.from({ length: PLACES }, (_, place) =>
      sum(
        beats
          .slice(1)
          .map((next, i) => valueAt(register, (beats[i] + (place / PLACES) * (next - beats[i])) * ONSET_RATE)),
      ),
    );
    const mean = sum(strengths) / PLACES;
    return strengths.map((strength) => strength - mean);
  });
  const length = Math.sqrt(sum(pattern.map((value) => value * value))) || 1;
  return pattern.map((value) => value / length);
}

/** From -1 to 1, with `b` moved `shift` places earlier. */
export function likeness(a: readonly number[], b: readonly number[], shift = 0): number {
  return sum(a.map((value, i) => value * b[i - (i % PLACES) + ((i + shift) % PLACES)]));
}

export function areEven(beats: readonly number[], slack = EVEN): boolean {
  const lengths = beats.slice(1).map((next, i) => next - beats[i]);
  return Math.max(...lengths) < (1 + slack) * Math.min(...lengths);
}

/** How much more alike two passages are once the second is shifted, or 0 if no shift makes them the same. */
export function shiftGain(
  first: readonly number[],
  second: readonly number[],
  registers: readonly Float32Array[],
): number {
  const [before, after] = [patternOf(first, registers), patternOf(second, registers)];
  const best = Math.max(...Array.from({ length: PLACES }, (_, shift) => likeness(before, after, shift)));
  return best > BREAK.likeness ? best - likeness(before, after) : 0;
}

export function isShifted(
  first: readonly number[],
  second: readonly number[],
  registers: readonly Float32Array[],
): boolean {
  return shiftGain(first, second, registers) > BREAK.gain;
}

/** The times at which the beats lose their place in the music, as after a held note or a splice. */
export function findBreaks(beats: readonly number[], registers: readonly Float32Array[]): number[] {
  const gains = beats.map((_, i) => {
    if (i < BREAK_REACH || i + BREAK_REACH >= beats.length) return 0;
    const near = beats.slice(i - BREAK_REACH, i + BREAK_REACH + 1);
    return areEven(near) ? 0 : shiftGain(near.slice(0, BREAK_REACH + 1), near.slice(BREAK_REACH), registers);
  });
  return beats.filter((_, i) => {
    const first = Math.max(i - BREAK_REACH, 0);
    return gains[i] > BREAK.gain && first + indexOfMax(gains.slice(first, i + BREAK_REACH)) === i;
  });
}
