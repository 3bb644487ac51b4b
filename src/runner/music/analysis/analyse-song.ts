import { checkRange } from '../../../core/checks.js';
import { InputError } from '../../../core/input-error.js';
import { cuesOf, trackBeats } from './beat-tracking.js';
import { judgeBeats } from './confidence.js';
import { refineTiming } from './fine-timing.js';
import { findNotes } from './harmony.js';
import { beatLoudness, measurePower } from './loudness.js';
import { findOnsets } from './onsets.js';
import { clarity, findSections } from './sections.js';
import { checkSongLength, MAX_SAMPLE_RATE, MIN_SONG_SECONDS, POWER_RATE } from './song.js';
import type { SongAnalysis } from './song.js';
import { toWorkingRate, WORKING_RATE } from './spectrogram.js';

const SAMPLE_RATES = [3000, MAX_SAMPLE_RATE] as const;
/** A mean square of -80 dB from full scale, which is above the dither in a silent 16-bit file. */
const SILENT_POWER = 1e-8;
/** The music starts and ends where its power passes this share of its peak: -50 dB. */
const AUDIBLE_SHARE = 1e-5;
/** In seconds: silence put before the music, so that its first onset rises from nothing like the others. */
const LEAD_IN = 0.1;
/** In seconds: a beat this little before the first sound is on it, and one this near the file's end is past it. */
const EDGE_SLACK = 0.04;

/** Steady noise has a contrast of up to 0.06, and dense music 0.15 or more. */
const LEAST_CONTRAST = 0.08;

const NO_BEAT = 'the sound has no steady beat to find';

/** From the first sound to the last, in seconds. */
function findSound(power: Float32Array): [start: number, end: number] {
  const peak = power.reduce((most, value) => Math.max(most, value), 0);
  if (peak < SILENT_POWER) throw new InputError('the song is silent, so it has no beat to find');
  const isAudible = (value: number): boolean => value > Math.max(peak * AUDIBLE_SHARE, SILENT_POWER / 10);
  return [power.findIndex(isAudible) / POWER_RATE, (power.findLastIndex(isAudible) + 1) / POWER_RATE];
}

/** Finds the tempo and beats of mono samples. `onProgress` is given the share done, from 0 to 1. */
export function analyseSong(
  samples: Float32Array,
  sampleRate: number,
  onProgress?: (share: number) => void,
): SongAnalysis {
  checkRange('the sample rate', sampleRate, ...SAMPLE_RATES);
  const duration = samples.length / sampleRate;
  checkSongLength(duration);
  const stage = (from: number, to: number) => (share: number) => onProgress?.(from + share * (to - from));

  const signal = toWorkingRate(samples, sampleRate);
  const power = measurePower(signal, WORKING_RATE);
  const [start, end] = findSound(power);
  if (duration < MIN_SONG_SECONDS) {
    throw new InputError(`the song is too short: finding a beat takes at least ${MIN_SONG_SECONDS} seconds`);
  }
  const sound = signal.subarray(
    Math.round(start * WORKING_RATE),
    Math.round(Math.max(end, start + MIN_SONG_SECONDS) * WORKING_RATE),
  );
  const music = new Float32Array(LEAD_IN * WORKING_RATE + sound.length);
  music.set(sound, LEAD_IN * WORKING_RATE);

  const onsets = findOnsets(music, stage(0.1, 0.5));
  if (!(onsets.contrast > LEAST_CONTRAST)) throw new InputError(NO_BEAT);
  const sections = findSections(onsets, duration);
  if (!sections.some((section) => clarity(section) > 0)) throw new InputError(NO_BEAT);
  const notes = findNotes(music, stage(0.55, 0.85));
  const clip = { start: LEAD_IN, duration, opensAtOnce: start < EDGE_SLACK };
  const tracked = trackBeats(sections, onsets, notes, clip);
  const confidence = judgeBeats(tracked, sections, onsets, notes, cuesOf(sections, clip));
  const beats = refineTiming(tracked.beats, onsets.strength)
    .map((beat) => beat + start - LEAD_IN)
    .filter((beat) => beat > start - EDGE_SLACK && beat < Math.min(end, duration - EDGE_SLACK));
  if (beats.length < 2) throw new InputError(NO_BEAT);
  const bpm = (60 * (beats.length - 1)) / (beats[beats.length - 1] - beats[0]);
  beats[0] = Math.max(beats[0], 0);
  onProgress?.(1);
  return { bpm, beats, loudness: beatLoudness(beats, bpm, power), confidence, duration, power };
}
