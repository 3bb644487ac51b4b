/** Musicians come back from a pause when they please, so the beats after one need not continue those before it. */
import { ONSET_RATE } from './onsets.js';
import { areEven, BREAK_REACH, isShifted } from './pattern.js';

/** As a multiple of the mean onset strength. */
const LEAST_ONSET = 2;
/** A pause lasts at least this many beats, and is this many times as long as any other rest near it. */
const PAUSE = { beats: 0.55, lead: 1.15 };
/** The fewest beats either side that show a pattern. */
const FEWEST_BEATS = 6;

interface Rest {
  readonly from: number;
  readonly to: number;
}

/** The times with no onset, in seconds. */
function findRests(strength: Float32Array): Rest[] {
  const frames = [...strength.keys()].filter((frame) => strength[frame] > LEAST_ONSET);
  return frames.flatMap((frame, i) =>
    i > 0 && frame > frames[i - 1] + 1 ? [{ from: frames[i - 1] / ONSET_RATE, to: frame / ONSET_RATE }] : [],
  );
}

/** The times at which the music resumes after a pause, where `beats` do not carry on evenly and in place. */
export function findPauseEnds(
  beats: readonly number[],
  strength: Float32Array,
  registers: readonly Float32Array[],
): number[] {
  const period = (beats[beats.length - 1] - beats[0]) / (beats.length - 1);
  const rests = findRests(strength);
  const standsOut = (rest: Rest): boolean =>
    rests.every(
      (other) =>
        other === rest ||
        Math.max(other.from - rest.to, rest.from - other.to) > FEWEST_BEATS * period ||
        PAUSE.lead * (other.to - other.from) < rest.to - rest.from,
    );
  const losesPlace = ({ from, to }: Rest): boolean => {
    const before = beats.filter((beat) => beat <= from).slice(-BREAK_REACH - 1);
    const after = beats.filter((beat) => beat >= to).slice(0, BREAK_REACH + 1);
    if (Math.min(before.length, after.length) <= FEWEST_BEATS) return false;
    const near = beats.filter((beat) => beat >= before[0] && beat <= after[after.length - 1]);
    return !areEven(near) || isShifted(before, after, registers);
  };
  return rests
    .filter((rest) => rest.to - rest.from > PAUSE.beats * period && standsOut(rest) && losesPlace(rest))
    .map(({ to }) => to);
}
