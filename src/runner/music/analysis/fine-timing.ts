/**
 * Moves uneven beats onto their notes. The pulse rounds off a sudden change of tempo, and a matched bar is placed only to
 * the frame. A change of length costs the same made at once or bit by bit, so here the notes alone decide which it was.
 */
import { ONSET_RATE } from './onsets.js';
import { areEven, JUMP } from './pattern.js';
import { indexOfMax, movingMean, sum, valueAt } from './series.js';

/** In seconds: the moves that are tried, up to 60 ms either way. */
const MOVES = Array.from({ length: 25 }, (_, i) => (i - 12) * 0.005);
/** Places in a beat: 20 ms apart at 120 BPM. */
const PLACES = 24;
/** In the fit of a usual beat, for each second: of a change in length from one beat to the next, and of a move. */
const COSTS = { change: 8, move: 1 };

/** Gives how well a beat between two times has its onsets where the song's beats have theirs: 1 for a usual beat. */
function matchedFilter(beats: readonly number[], strength: Float32Array): (from: number, to: number) => number {
  const blurred = movingMean(strength, 1);
  const at = (from: number, to: number, place: number): number =>
    valueAt(blurred, (from + (place / PLACES) * (to - from)) * ONSET_RATE);
  const profile = Array.from(
    { length: PLACES },
    (_, place) => sum(beats.slice(1).map((next, i) => at(beats[i], next, place))) / (beats.length - 1),
  );
  const mean = sum(profile) / PLACES;
  const notes = profile.flatMap((value, place) => (value > mean ? { place, weight: value - mean } : []));
  const usual = sum(notes.map(({ place, weight }) => weight * profile[place]));
  return (from, to) => notes.reduce((fit, { place, weight }) => fit + (weight * at(from, to, place)) / usual, 0);
}

/** Viterbi's search, in which a state is the moves of a beat's start and of its end. */
export function refineTiming(beats: readonly number[], strength: Float32Array): readonly number[] {
  if (areEven(beats)) return beats;
  const fit = matchedFilter(beats, strength);
  const jumpsAt = (i: number): boolean => i > 0 && !areEven(beats.slice(i - 1, i + 2), JUMP);
  const count = MOVES.length;
  let scores = new Float32Array(count * count);
  const sources = beats.slice(1).map((next, i) => {
    const source = new Uint8Array(scores.length);
    const earlier = scores;
    const changeCost = i > 0 && !jumpsAt(i) ? COSTS.change : 0;
    // A beat unlike both its neighbours holds a pause, and its notes are not spread over it.
    const isHeld = jumpsAt(i) && jumpsAt(i + 1);
    scores = earlier.map((_, state) => {
      const start = Math.floor(state / count);
      const [from, to] = [beats[i] + MOVES[start], next + MOVES[state % count]];
      let best = -Infinity;
      for (let before = 0; before < count; before++) {
        const change = Math.abs(to - from - (from - beats[Math.max(i - 1, 0)] - MOVES[before]));
        const score = earlier[before * count + start] - changeCost * change;
        if (score <= best) continue;
        best = score;
        source[state] = before;
      }
      return best + (isHeld ? 0 : fit(from, to)) - COSTS.move * Math.abs(MOVES[start]);
    });
    return source;
  });
  let state = indexOfMax(scores);
  const moves = [state % count];
  for (const source of sources.reverse()) {
    state = source[state] * count + Math.floor(state / count);
    moves.push(state % count);
  }
  return moves.reverse().map((move, i) => beats[i] + MOVES[move]);
}
