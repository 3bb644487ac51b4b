/**
 * Confidence is the least of several measures: how plain the beat is, how few notes fall outside its pattern, and how far
 * each choice led the next best: of the tempo, of the beat over the off-beat, and of moving a passage or leaving it.
 */
import { clamp, lerp } from '../../../core/math/scalar.js';
import { ACCENT_REACH, isInPlace, rankPhases } from './beat-phase.js';
import type { PhaseCues } from './beat-phase.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { BREAK_REACH, shiftGain } from './pattern.js';
import type { Realigned } from './realign.js';
import { clarity } from './sections.js';
import type { Section } from './sections.js';
import { indexOfMax, movingMean, sum, valueAt } from './series.js';
import { DOUBTFUL_CONFIDENCE } from './song.js';
import type { Spectrogram } from './spectrogram.js';

/** Places in a beat: 10 ms apart at 120 BPM. */
const PLACES = 48;
/** In frames either side: how loosely a note may be played. */
const LOOSENESS = 2;
/** The share of strays that fills and grace notes account for, and that at which a third of the beats are adrift. */
const STRAYS = { usual: 0.05, hopeless: 0.3 };
/** A pattern that fits this much better when shifted has slipped against the beats, and the confidence that is left. */
const SLIP = { gain: 0.2, confidence: 0.4 };
/**
 * A rival with the first share of the winner's score starts to lower confidence, and in a tie leaves the second. Beats at
 * half or double the tempo are still in time, so that doubt alone earns no warning.
 */
const OCTAVE_RIVAL = { from: 0.8, tie: 0.6 };
const OTHER_RIVAL = { from: 0.8, tie: 0.4 };
const MOVE_RIVAL = { from: 0.7, tie: 0.3 };
/** The beat is doubtful if it leads the off-beat by less than this: in a clip of so many seconds, and in a whole song. */
const DOUBTFUL_LEAD = { clip: 2, seconds: 8, song: 0.75 };
/** A beat this many times as long or short as the last starts a new part. A part needs this many beats to be judged. */
const PART = { change: 1.1, beats: 8 };

function against(rival: number, { from, tie }: typeof OTHER_RIVAL): number {
  return lerp(1, tie, clamp((rival - from) / (1 - from), 0, 1));
}

function judgePhase(beats: readonly number[], onsets: Onsets, notes: Spectrogram, cues: PhaseCues): number {
  const phases = rankPhases(beats, onsets, notes, cues);
  const lead = (phases.find(isInPlace)?.score ?? -Infinity) - (phases.find((it) => !isInPlace(it))?.score ?? -Infinity);
  const { clip, seconds, song } = DOUBTFUL_LEAD;
  const doubtful = clamp(clip * Math.sqrt(seconds / (beats[beats.length - 1] - beats[0])), song, clip);
  return lead > 0 ? DOUBTFUL_CONFIDENCE * Math.sqrt(lead / doubtful) : 0;
}

/** The whole song, and each part between changes and pauses with the longest to go by. */
function judgePhases(beats: readonly number[], onsets: Onsets, notes: Spectrogram, cues: PhaseCues): number {
  const lengths = beats.slice(1).map((next, i) => next - beats[i]);
  const starts = [...lengths.keys()].filter(
    (i) => i === 0 || Math.max(lengths[i] / lengths[i - 1], lengths[i - 1] / lengths[i]) > PART.change,
  );
  const parts = starts
    .map((start, i) => beats.slice(start, (starts.at(i + 1) ?? lengths.length) + 1))
    .filter((part) => part.length > PART.beats)
    .sort((a, b) => b.length - a.length);
  const each = parts.slice(1).map((part) => judgePhase(part, onsets, notes, { ...cues, earlier: parts[0] }));
  return Math.min(judgePhase(beats, onsets, notes, cues), ...each);
}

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
  { beats, doubt }: Realigned,
  sections: readonly Section[],
  onsets: Onsets,
  notes: Spectrogram,
  cues: PhaseCues,
): number {
  const { strength, registers } = onsets;
  const plainSeconds = sum(
    sections.map((section) => {
      const { octave, other } = section.tempo.rivals;
      const plain = Math.min(clarity(section), against(octave, OCTAVE_RIVAL), against(other, OTHER_RIVAL));
      return (section.to - section.from) * Math.max(plain, 0);
    }),
  );
  const decided = Math.min(judgePhases(beats, onsets, notes, cues), against(doubt, MOVE_RIVAL));
  const held = (STRAYS.hopeless - strayShare(beats, strength)) / (STRAYS.hopeless - STRAYS.usual);
  const most = slips(beats, registers) ? SLIP.confidence : 1;
  return clamp(Math.min(plainSeconds / sections[sections.length - 1].to, held, decided), 0, most);
}
