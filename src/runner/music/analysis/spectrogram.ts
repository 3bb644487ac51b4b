import magnitudes from 'fourier-transform';
import { cos } from '../../../core/math/elementary.js';
import { TAU } from '../../../core/math/scalar.js';

/** Samples a second that every song is brought to. Nothing above half of it says more about the beat. */
export const WORKING_RATE = 22_050;
export const SEMITONE = 1.059_463_094_359_295_3;

export interface Spectrogram {
  readonly frames: number;
  readonly bands: number;
  /** The square root of each band's amplitude, frame after frame. */
  readonly levels: Float32Array;
}

/** Each new sample is the mean of the signal over its span. The little that aliases keeps its timing. */
export function toWorkingRate(samples: Float32Array, sampleRate: number): Float32Array {
  const span = sampleRate / WORKING_RATE;
  const result = new Float32Array(Math.floor(samples.length / span));
  for (let i = 0; i < result.length; i++) {
    const start = i * span;
    const end = Math.min(start + span, samples.length);
    let total = 0;
    for (let n = Math.floor(start); n < end; n++) total += samples[n] * (Math.min(n + 1, end) - Math.max(n, start));
    // A float wav may hold samples that are not numbers.
    result[i] = Number.isFinite(total) ? total / span : 0;
  }
  return result;
}

/** Frame `i` is a Hann window of `size` samples centred on `i / frameRate` seconds. `edges` bound the bands, in bins. */
export function spectrogram(
  samples: Float32Array,
  size: number,
  frameRate: number,
  edges: readonly number[],
  onProgress?: (share: number) => void,
): Spectrogram {
  const window = Float64Array.from({ length: size }, (_, i) => 0.5 - 0.5 * cos((TAU * i) / size));
  const frames = Math.ceil((samples.length * frameRate) / WORKING_RATE);
  const bands = edges.length - 1;
  const levels = new Float32Array(frames * bands);
  const slice = new Float64Array(size);
  for (let frame = 0; frame < frames; frame++) {
    if (frame % 1024 === 0) onProgress?.(frame / frames);
    const start = Math.round((frame * WORKING_RATE) / frameRate) - size / 2;
    const end = Math.min(size, samples.length - start);
    if (start < 0 || end < size) slice.fill(0);
    for (let i = Math.max(-start, 0); i < end; i++) slice[i] = window[i] * samples[start + i];
    const spectrum = magnitudes(slice);
    for (let band = 0; band < bands; band++) {
      let power = 0;
      for (let bin = edges[band]; bin < edges[band + 1]; bin++) power += spectrum[bin] * spectrum[bin];
      levels[frame * bands + band] = Math.sqrt(Math.sqrt(power));
    }
  }
  return { frames, bands, levels };
}
