/** Confidence is how plain the beat is, lowered by the share of the song whose notes fall outside the beats' pattern. */
import { clamp } from '../../../core/math/scalar.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { clarity } from './sections.js';
import type { Section } from './sections.js';
import { indexOfMax, movingMean, sum, valueAt } from './series.js';

/** Places in a beat: 10 ms apart at 120 BPM. */
const PLACES = 48;
/** In frames either side: how loosely a note may be played. */
const LOOSENESS = 2;
/** The share of strays that fills and grace notes account for, and that at which a third of the beats are adrift. */
const STRAYS = { usual: 0.05, hopeless: 0.3 };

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

export function judgeBeats(beats: readonly number[], sections: readonly Section[], { strength }: Onsets): number {
  const plainSeconds = sum(sections.map((section) => (section.to - section.from) * Math.max(clarity(section), 0)));
  const held = (STRAYS.hopeless - strayShare(beats, strength)) / (STRAYS.hopeless - STRAYS.usual);
  return clamp(Math.min(plainSeconds / sections[sections.length - 1].to, held), 0, 1);
}
