/** A clip too short for a level is lengthened by playing its whole bars again and again. */
import { beatLoudness } from './loudness.js';
import { POWER_RATE } from './song.js';
import type { SongAnalysis } from './song.js';

/** In seconds: a clip shorter than the first repeats until it lasts the second, about as long as the default level. */
const SHORT_CLIP = 20;
const USEFUL_LENGTH = 30;
/** In seconds. A seam lies this far before a beat, whose attack hides it. */
const SEAM_LEAD = 0.01;
/** In seconds. A loop's last bar may lack this much, as its first beat is found a little after the first sample. */
const BAR_SLACK = 0.04;
const BAR = 4;

/** The `span` seconds from `start`, which hold the first `beats` beats, are played `times` times in all. */
export interface Repeat {
  readonly start: number;
  readonly span: number;
  readonly beats: number;
  readonly times: number;
}

/** `null` if the song is long enough as it is. */
export function planRepeat({ beats, bpm, duration }: SongAnalysis): Repeat | null {
  if (duration >= SHORT_CLIP) return null;
  const period = 60 / bpm;
  const whole = Math.min(beats.length, Math.floor((duration - beats[0] + BAR_SLACK) / period));
  // A clip that was cut as a loop keeps every beat, in any metre.
  const isLoop = Math.abs(beats.length * period - duration) < BAR_SLACK;
  const count = isLoop ? beats.length : whole - (whole < BAR ? 0 : whole % BAR);
  if (count < 1) return null;
  const span = isLoop ? duration : (beats.at(count) ?? beats[count - 1] + period) - beats[0];
  const start = Math.max(0, Math.min(beats[0] - SEAM_LEAD, duration - span));
  return { start, span, beats: count, times: 1 + Math.ceil((USEFUL_LENGTH - duration) / span) };
}

/** For samples, or any other `values` taken `rate` times a second. The opening and the ending are heard once. */
export function repeatValues(values: Float32Array, rate: number, repeat: Repeat): Float32Array<ArrayBuffer> {
  const shift = (round: number): number => Math.round(round * repeat.span * rate);
  const from = Math.round(repeat.start * rate);
  const repeated = new Float32Array(values.length + shift(repeat.times - 1));
  repeated.set(values);
  for (let round = 1; round < repeat.times; round++) repeated.set(values.subarray(from), from + shift(round));
  return repeated;
}

export function repeatSong(song: SongAnalysis, repeat: Repeat): SongAnalysis {
  const { span, times } = repeat;
  const beats = Array.from({ length: times }, (_, round) =>
    (round < times - 1 ? song.beats.slice(0, repeat.beats) : song.beats).map((beat) => beat + round * span),
  ).flat();
  const power = repeatValues(song.power, POWER_RATE, repeat);
  const duration = song.duration + (times - 1) * span;
  return { ...song, beats, power, duration, loudness: beatLoudness(beats, song.bpm, power) };
}
