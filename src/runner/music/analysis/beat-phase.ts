/** Tells the beat from the other subdivisions of a pulse, by the cues that a listener uses. */
import { chordChange } from './harmony.js';
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { movingMean, valueAt } from './series.js';
import type { Spectrogram } from './spectrogram.js';

export const V = { w: [1, 1, 1, 0.7, 0.5, 0, 2, 0.5, 1, 0.5], log: [] as any[] };
/** Places tried within a beat: 5 ms apart at 120 BPM. */
const PLACES = 96;
/** In frames either side. A kick swells later than the click that starts it. */
const ACCENT_REACH = 2;
/** A subdivision with less than this share of the strongest one's onsets is not the beat. */
const WEAKEST_CANDIDATE = 0.2;
/** In seconds: a sound that starts this near to a beat starts on it. */
const START_SLACK = 0.04;
/** Added to the measure of chord change, so that drums alone, which have next to none, cast no vote by it. */
const CHORD_CHANGE_FLOOR = 0.02;

function shifted(ticks: readonly number[], share: number): number[] {
  return ticks.slice(1).map((tick, i) => ticks[i] + share * (tick - ticks[i]));
}

function meanAt(values: Float32Array, times: readonly number[]): number {
  return times.reduce((total, time) => total + valueAt(values, time * ONSET_RATE), 0) / times.length;
}

/** `start` is when the sound starts, in seconds, and `isLoop` whether the clip is a whole number of bars. */
export function placeBeats(
  ticks: readonly number[],
  { registers, strength }: Onsets,
  notes: Spectrogram,
  start: number,
  isLoop: boolean,
): number[] {
  const profile = Array.from({ length: PLACES }, (_, place) => meanAt(strength, shifted(ticks, place / PLACES)));
  const around = (place: number): number[] =>
    Array.from({ length: 13 }, (_, i) => profile[(place + i - 6 + PLACES) % PLACES]);
  const strongest = Math.max(...profile);
  const accents = registers.map((register) => movingMean(register, ACCENT_REACH));
  const candidates = profile.flatMap((value, place) => {
    if (value < WEAKEST_CANDIDATE * strongest || value < Math.max(...around(place))) return [];
    const beats = shifted(ticks, place / PLACES);
    const heard = beats.filter((beat) => beat > start - START_SLACK && beat < strength.length / ONSET_RATE);
    const third = (n: number): number => Math.max(...around(place + (n * PLACES) / 3).slice(3, 10));
    return {
      beats,
      accents: accents.map((accent) => meanAt(accent, beats)),
      change: chordChange(notes, heard),
      opens: heard[0] < start + START_SLACK ? 1 : 0,
      lilt: (third(2) - third(1)) / strongest,
    };
  });
  const top = Math.max(...candidates.map(({ accents }) => accents.reduce((a, b) => a + b))) / registers.length;
  const most = Math.max(...candidates.map(({ change }) => change));
  const features = candidates.map((c) => [
    ...c.accents.map((a, r) => a / (0.5 * top + 0.5 * Math.max(...candidates.map(({ accents }) => accents[r])))),
    c.change / (most + CHORD_CHANGE_FLOOR),
    c.opens,
    isLoop ? c.opens : 0,
    c.lilt,
  ]);
  V.log = candidates.map((c, i) => ({ beats: c.beats, f: features[i] }));
  const scores = features.map((f) => f.reduce((t, x, i) => t + x * V.w[i], 0));
  return candidates[scores.indexOf(Math.max(...scores))].beats;
}
