/** What a player can do to a beat grid. Each returns a new analysis, with loudness measured again for its beats. */
import { indexAt, valueAt } from '../../../core/math/table.js';
import { checkFinite } from '../../../core/checks.js';
import { InputError } from '../../../core/input-error.js';
import { fitLine } from './line-fit.js';
import { beatLoudness } from './loudness.js';
import type { SongAnalysis } from './song.js';

const MIN_CORRECTED_BPM = 30;
const MAX_CORRECTED_BPM = 400;
export const MIN_TAPS = 4;

/** A pause of this many seconds between taps starts the count again. */
const TAP_PAUSE = 2.5;
/** A few taps give a tempo to about this share. Within it, they mean a simple ratio of the tempo that was found. */
const TAP_TOLERANCE = 0.04;
const TAP_RATIOS = [1, 2, 1 / 2, 3 / 2, 2 / 3, 4 / 3, 3 / 4, 3, 1 / 3];
/** People tap early or late by up to this share of a beat. Within it, the beats stay on the sound. */
const TAP_SLIP = 0.15;

function withBeats(song: SongAnalysis, bpm: number, times: readonly number[]): SongAnalysis {
  if (!(bpm >= MIN_CORRECTED_BPM && bpm <= MAX_CORRECTED_BPM)) {
    throw new InputError(
      `the tempo would be ${bpm.toFixed(1)} BPM, and it must be from ${MIN_CORRECTED_BPM} to ${MAX_CORRECTED_BPM}`,
    );
  }
  const beats = times.filter((time) => time >= 0 && time < song.duration);
  if (beats.length < 2) throw new InputError('that would leave the song with fewer than two beats');
  return { ...song, bpm, beats, loudness: beatLoudness(beats, bpm, song.power) };
}

/** Lays `ratio` beats on each old one, through the old beat number `anchor`, and so keeps the song's drift. */
function regrid(song: SongAnalysis, ratio: number, anchor: number): SongAnalysis {
  const first = Math.ceil(-anchor * ratio);
  const count = Math.ceil((song.beats.length - anchor) * ratio) - first;
  const times = Array.from({ length: count }, (_, i) => valueAt(song.beats, anchor + (first + i) / ratio));
  return withBeats(song, song.bpm * ratio, times);
}

/** Keeps every other beat, starting with the first. */
export function halveTempo(song: SongAnalysis): SongAnalysis {
  return regrid(song, 1 / 2, 0);
}

export function doubleTempo(song: SongAnalysis): SongAnalysis {
  return regrid(song, 2, 0);
}

/** Moves every beat later, or earlier where `seconds` is negative. Beats that leave the song are dropped. */
export function offsetBeats(song: SongAnalysis, seconds: number): SongAnalysis {
  checkFinite('the offset', seconds);
  const times = song.beats.map((beat) => beat + seconds);
  return withBeats(song, song.bpm, times);
}

/** Takes tempo and phase from the last run of `taps`, in seconds of the song. A skipped beat does no harm. */
export function tapTempo(song: SongAnalysis, taps: readonly number[]): SongAnalysis {
  const isPause = (i: number): boolean => !(taps[i] > taps[i - 1] && taps[i] - taps[i - 1] < TAP_PAUSE);
  let start = taps.length - 1;
  while (start > 0 && !isPause(start)) start--;
  const run = taps.slice(Math.max(start, 0));
  if (run.length < MIN_TAPS) throw new InputError(`tap at least ${MIN_TAPS} beats in a row`);

  const gaps = run.slice(1).map((tap, i) => tap - run[i]);
  const usual = [...gaps].sort((a, b) => a - b)[(gaps.length - 1) >> 1];
  const numbers = [0];
  gaps.forEach((gap, i) => numbers.push(numbers[i] + Math.round(gap / usual)));
  const { slope: period, intercept } = fitLine(numbers, run);

  const ratio = TAP_RATIOS.find((simple) => Math.abs((period * song.bpm * simple) / 60 - 1) < TAP_TOLERANCE);
  if (ratio === undefined) {
    const phase = intercept - Math.floor(intercept / period) * period;
    const times = Array.from({ length: Math.ceil(song.duration / period) }, (_, i) => phase + i * period);
    return withBeats(song, 60 / period, times);
  }
  const anchor = run.reduce((sum, tap, i) => sum + indexAt(song.beats, tap) - numbers[i] / ratio, 0) / run.length;
  // New beats that share a place with old ones, or with their off-beats, lie on halves or thirds of the old beat.
  const parts = ratio === 3 || ratio === 3 / 2 || ratio === 3 / 4 ? 3 : ratio === 4 / 3 ? 4 : 2;
  const snapped = Math.round(anchor * parts) / parts;
  return regrid(song, ratio, Math.abs(snapped - anchor) * ratio < TAP_SLIP ? snapped : anchor);
}
