/**
 * Tells the beat from the other subdivisions of a pulse, by the cues that a listener uses. Their weights come from a
 * logistic regression on generated songs, rendered MIDI files and recordings.
 */
import { chordChange } from './harmony.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { likeness, patternOf } from './pattern.js';
import { movingMean, sum, valueAt } from './series.js';
import type { Spectrogram } from './spectrogram.js';

/** What an accent counts for in each register, from low to high. Chords and cymbals favour the off-beat. */
const ACCENT_WEIGHTS = [1.5, 4, -1, 2.6, 1.4, -1.3];
/** What a change of chord counts for, measured over one beat each way and over two. */
const CHORD_WEIGHTS = [
  { beats: 1, weight: 2 },
  { beats: 2, weight: 3 },
];
/** Music tends to start on a beat, and a loop nearly always does, but an excerpt may be cut anywhere. */
const OPENING_WEIGHTS = { song: 2.1, loop: 4.8, excerpt: 1 };
/** A swung note leads into the beat, a third of a beat before it. */
const LILT_WEIGHT = 2.9;
/** The beat has notes half a beat away more often than a stray sixteenth has. */
const HALFWAY_WEIGHT = 1.8;
/** And it has more notes together with its off-beat than the sixteenths between them have. */
const EIGHTHS_WEIGHT = 2.5;

/** After a change of tempo a band mostly plays on in the same pattern. */
const PATTERN_WEIGHT = 8;

/** Places tried within a beat: 5 ms apart at 120 BPM. */
const PLACES = 96;
/** In places either side. Two peaks nearer than this are one subdivision. */
const PEAK_REACH = 6;
/** In frames either side. A kick swells later than the click that starts it. */
export const ACCENT_REACH = 2;
/** A subdivision with less than this share of the strongest one's onsets is not the beat. */
const WEAKEST_CANDIDATE = 0.2;
/** Accents count for less where the onsets are under this share of their mean, as in an intro of off-beats. */
const QUIET_PASSAGE = 0.6;
/** In seconds: a sound that starts this near to a beat starts on it. */
const START_SLACK = 0.04;
/** Added to the measure of chord change, so that drums alone, which have next to none, cast no vote by it. */
const CHORD_CHANGE_FLOOR = 0.02;

function shifted(ticks: readonly number[], place: number): number[] {
  return ticks.slice(1).map((tick, i) => ticks[i] + (place / PLACES) * (tick - ticks[i]));
}

function meanAt(values: Float32Array, times: readonly number[]): number {
  return sum(times.map((time) => valueAt(values, time * ONSET_RATE))) / times.length;
}

/** Each register's accents are taken beside its own best and beside all registers', so a near-empty one says little. */
function scoreAccents(grids: readonly number[][], blurred: readonly Float32Array[], passage: Float32Array): number[] {
  const weights = passage.map((level) => Math.min((level * level) / (QUIET_PASSAGE * QUIET_PASSAGE), 1));
  const weighed = blurred.map((register) => register.map((value, i) => value * weights[i]));
  const accents = grids.map((beats) => weighed.map((register) => meanAt(register, beats)));
  const overall = Math.max(...accents.map(sum)) / blurred.length;
  const scales = blurred.map((_, r) => (overall + Math.max(...accents.map((accent) => accent[r]))) / 2);
  return accents.map((accent) => sum(accent.map((value, r) => (ACCENT_WEIGHTS[r] * value) / scales[r])));
}

function scoreChords(grids: readonly number[][], notes: Spectrogram): number[] {
  const votes = CHORD_WEIGHTS.map(({ beats: span, weight }) => {
    const changes = grids.map((beats) => {
      const each = beats.slice(1).map((beat, i) => chordChange(notes, beat, span * (beat - beats[i])));
      // Over two beats only bar lines stand out, and a root mean square lets those few speak.
      return span === 1 ? sum(each) / each.length : Math.sqrt(sum(each.map((change) => change * change)) / each.length);
    });
    return changes.map((change) => (weight * change) / (Math.max(...changes) + CHORD_CHANGE_FLOOR));
  });
  return grids.map((_, i) => sum(votes.map((vote) => vote[i])));
}

function scorePatterns(
  grids: readonly number[][],
  blurred: readonly Float32Array[],
  earlier: readonly number[],
): number[] {
  const known = patternOf(earlier, blurred);
  return grids.map((beats) => {
    const like = Math.max(likeness(known, patternOf(beats, blurred)), 0);
    // The fourth power lets a near match speak, and not a chance likeness between two different patterns.
    return PATTERN_WEIGHT * like * like * like * like;
  });
}

export interface PhaseCues {
  /** When the sound starts, in seconds. */
  readonly start: number;
  /** What starts then. A loop is whole bars from that moment. */
  readonly opening: keyof typeof OPENING_WEIGHTS;
  /** The beats of the section before, if there is one. */
  readonly earlier: readonly number[];
}

export interface Phase {
  /** After the ticks, as a share of a beat. */
  readonly place: number;
  readonly beats: number[];
  readonly score: number;
}

/** Whether it is the ticks' own. */
export function isInPlace({ place }: Phase): boolean {
  return Math.min(place, 1 - place) * PLACES <= PEAK_REACH;
}

/** The subdivisions that could be the beat, the likeliest first. */
export function rankPhases(
  ticks: readonly number[],
  { registers, strength, passage }: Onsets,
  notes: Spectrogram,
  { start, opening, earlier }: PhaseCues,
): Phase[] {
  const profile = Array.from({ length: PLACES }, (_, place) => meanAt(strength, shifted(ticks, place)));
  const strongest = Math.max(...profile);
  const peakNear = (place: number, reach: number): number =>
    Math.max(...Array.from({ length: 2 * reach + 1 }, (_, i) => profile[(place + i - reach + PLACES) % PLACES]));
  const places = [...profile.keys()].filter(
    (place) => profile[place] >= Math.max(WEAKEST_CANDIDATE * strongest, peakNear(place, PEAK_REACH)),
  );
  const grids = places.map((place) => shifted(ticks, place));

  const blurred = registers.map((register) => movingMean(register, ACCENT_REACH));
  const accents = scoreAccents(grids, blurred, passage);
  const patterns = scorePatterns(grids, blurred, earlier);
  const chords = scoreChords(grids, notes);
  const scores = places.map((place, i) => {
    const notesAt = (share: number): number => peakNear(place + share * PLACES, PEAK_REACH / 2) / strongest;
    const opens = grids[i].some((beat) => Math.abs(beat - start) < START_SLACK);
    const rhythm = LILT_WEIGHT * (notesAt(2 / 3) - notesAt(1 / 3)) + HALFWAY_WEIGHT * notesAt(1 / 2);
    const eighths = EIGHTHS_WEIGHT * (notesAt(0) + notesAt(1 / 2));
    return accents[i] + chords[i] + patterns[i] + (opens ? OPENING_WEIGHTS[opening] : 0) + rhythm + eighths;
  });
  return places
    .map((place, i) => ({ place: place / PLACES, beats: grids[i], score: scores[i] }))
    .sort((a, b) => b.score - a.score);
}
