import { clamp } from '../../../core/math/scalar.js';
import { POWER_RATE } from './song.js';

/** The share of beats that lie below loudness 1, so that one crash does not make the rest of the song quiet. */
const LOUD_QUANTILE = 0.95;

export function measurePower(samples: Float32Array, sampleRate: number): Float32Array {
  const block = sampleRate / POWER_RATE;
  const power = new Float32Array(Math.ceil(samples.length / block));
  for (let i = 0; i < power.length; i++) {
    const start = Math.floor(i * block);
    const end = Math.min(Math.floor((i + 1) * block), samples.length);
    let sum = 0;
    let squares = 0;
    for (let n = start; n < end; n++) {
      sum += samples[n];
      squares += samples[n] * samples[n];
    }
    // Taken about the block's mean, since a constant offset makes no sound.
    const count = Math.max(end - start, 1);
    power[i] = Math.max(squares - (sum * sum) / count, 0) / count;
  }
  return power;
}

/** The loudness from each beat to the next: the fourth root of power, which is about how the ear scales it. */
export function beatLoudness(beats: readonly number[], bpm: number, power: Float32Array): number[] {
  const levels = beats.map((beat, i) => {
    const start = clamp(Math.floor(beat * POWER_RATE), 0, power.length - 1);
    const end = clamp(Math.floor((beats[i + 1] ?? beat + 60 / bpm) * POWER_RATE), start + 1, power.length);
    return power.subarray(start, end).reduce((sum, value) => sum + value, 0) / (end - start);
  });
  const loud = [...levels].sort((a, b) => a - b)[Math.ceil((levels.length - 1) * LOUD_QUANTILE)];
  return levels.map((level) => (level > 0 ? Math.min(Math.sqrt(Math.sqrt(level / loud)), 1) : 0));
}
