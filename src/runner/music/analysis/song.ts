/** What the analysis of a song gives, and the songs it takes. */
import { InputError } from '../../../core/input-error.js';

/** Holds ten minutes of 24-bit stereo wav at 48 kHz, or five at 96 kHz. */
export const MAX_SONG_BYTES = 200_000_000;
export const MAX_SONG_SECONDS = 600;
export const MAX_SAMPLE_RATE = 768_000;
/** Four beats at 160 BPM: a shorter sound shows too little to have a tempo. */
export const MIN_SONG_SECONDS = 1.5;
/** Encoders pad a song by a few frames, which must not push it past the limit. */
const PADDING_SECONDS = 0.5;

/** Below this confidence, a person should check the beat by ear. */
export const DOUBTFUL_CONFIDENCE = 0.5;

/** Values a second in `SongAnalysis.power`. */
export const POWER_RATE = 50;

/** Plain data, so that it can be posted from a worker. */
export interface SongAnalysis {
  /** Beats a minute, averaged over the song. */
  readonly bpm: number;
  /** Seconds from the first sample, rising. They follow the song where it drifts. */
  readonly beats: readonly number[];
  /** One for each beat: 1 in the song's loudest passages, half as much for every 12 dB below them, and 0 in silence. */
  readonly loudness: readonly number[];
  /** How plain the beat is, from 0 to 1. */
  readonly confidence: number;
  /** In seconds. */
  readonly duration: number;
  /** The mean square of the samples, `POWER_RATE` values a second. Corrections read loudness from it. */
  readonly power: Float32Array;
}

function formatLength(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function isTooLong(seconds: number): boolean {
  return seconds > MAX_SONG_SECONDS + PADDING_SECONDS;
}

/** `seconds` is quoted if it is over the limit too: a file's headers may not know its length. */
export function refuseLength(seconds: number): never {
  const length = isTooLong(seconds) ? `it lasts ${formatLength(seconds)}, and ` : '';
  throw new InputError(`the song is too long: ${length}the limit is ${MAX_SONG_SECONDS / 60} minutes`);
}

export function checkSongLength(seconds: number): void {
  if (isTooLong(seconds)) refuseLength(seconds);
}
