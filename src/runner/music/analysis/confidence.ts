/** Confidence is how plain the beat is, lowered by the share of the song whose notes fall outside the beats' pattern. */
import { clamp } from '../../../core/math/scalar.js';
import { ACCENT_REACH } from './beat-phase.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { BREAK_REACH, shiftGain } from './pattern.js';
import { clarity } from './sections.js';
import type { Section } from './sections.js';
import { indexOfMax, movingMean, sum, valueAt } from './series.js';

/** Places in a beat: 10 ms apart at 120 BPM. */
const PLACES = 48;
/** In frames either side: how loosely a note may be played. */
const LOOSENESS = 2;
/** The share of strays that fills and grace notes account for, and that at which a third of the beats are adrift. */
const STRAYS = { usual: 0.05, hopeless: 0.3 };
/** A pattern that fits this much better when shifted has slipped against the beats, and the confidence that is left. */
const SLIP = { gain: 0.2, confidence: 0.4 };

/** Whether the music anywhere plays on in the same pattern, but at another place in the beat. One side is then wrong. */
function slips(beats: readonly number[], registers: Onsets['registers']): boolean {
  const blurred = registers.map((register) => movingMean(register, ACCENT_REACH));
  return beats.slice(2 * BREAK_REACH).some((_, i) => {
    const passage = (from: number): number[] => beats.slice(from, from + BREAK_REACH + 1);
    return shiftGain(passage(i), passage(i + BREAK_REACH), blurred) > SLIP.gain;
  });
}

/** The share of beats whose strongest onset lies where the song as a whole has few. Loud onsets count for more. */
function strayShare(beats: readonly number[], strength: Float32Array): number {
  const placesOf = (values: Float32Array): number[][] =>
    beats
      .slice(1)
      .map((next, i) =>
        Array.from({ length: PLACES }, (_, place) =>
          valueAt(values, (beats[i] + (place / PLACES) * (next - beats[i])) * ONSET_RATE),
        ),
      );
  const blurred = placesOf(movingMean(strength, LOOSENESS));
  const profile = blurred[0].map((_, place) => sum(blurred.map((beat) => beat[place])));
  const mean = sum(profile) / PLACES;
  const peaks = placesOf(strength).map((beat) => ({
    height: Math.max(...beat),
    stray: profile[indexOfMax(beat)] < mean,
  }));
  return sum(peaks.map(({ height, stray }) => (stray ? height : 0))) / sum(peaks.map(({ height }) => height));
}

export function judgeBeats(
  beats: readonly number[],
  sections: readonly Section[],
  { strength, registers }: Onsets,
): number {
  const plainSeconds = sum(sections.map((section) => (section.to - section.from) * Math.max(clarity(section), 0)));
  const held = (STRAYS.hopeless - strayShare(beats, strength)) / (STRAYS.hopeless - STRAYS.usual);
  const most = slips(beats, registers) ? SLIP.confidence : 1;
  return clamp(Math.min(plainSeconds / sections[sections.length - 1].to, held), 0, most);
}
