/** Where sounds begin: the rise of the spectrum from one moment to the next, in six registers. */
import { movingMean, sum, weightedSum } from './series.js';
import { SEMITONE, spectrogram, WORKING_RATE } from './spectrogram.js';

/** Frames a second. */
export const ONSET_RATE = 100;
/** In samples: 46 ms parts a kick from a bass note, and still parts sixteenths. */
const WINDOW = 1024;
/** The upper ends of the registers in Hz: kick, bass and snare body, chords, melody, snare rattle, cymbals. */
const REGISTER_TOPS = [110, 250, 600, 1500, 4000, Infinity];
/** A rise is measured over the highest level from 2 to 5 frames before, so that a wavering tone makes none. */
const NEAREST_LOOK_BACK = 2;
const FURTHEST_LOOK_BACK = 5;
/** In frames either side. The mean rise over this span is hiss and not rhythm. */
const BACKGROUND_REACH = 15;
/** In frames either side. Strength is evened out over this span, so that a quiet verse counts. */
const PASSAGE_REACH = 200;
/** No passage or register is raised as if it were weaker than this share of the mean, so hiss stays small. */
const WEAKEST_SHARE = 0.3;

export interface Onsets {
  /** For each register from low to high, the strength of onsets in each frame. */
  readonly registers: readonly Float32Array[];
  /** All registers together. Its mean is about 1. */
  readonly strength: Float32Array;
  /** The strength of the passage round each frame before it was evened out, where the song's mean is 1. */
  readonly passage: Float32Array;
  /** How far the sharpest rises stand out, as a share of the sound's level. Near 0 for a steady tone or noise. */
  readonly contrast: number;
}

/** Bands a semitone wide, or one bin where that is wider. */
function bandEdges(): number[] {
  const edges = [2];
  for (let bin = 2; bin < WINDOW / 2; bin *= SEMITONE) {
    if (Math.round(bin) > edges[edges.length - 1]) edges.push(Math.round(bin));
  }
  return edges;
}

function measureContrast(total: Float32Array, meanLevel: number): number {
  // The highest rise of each second, leaving out the start and the end, where any sound has one.
  const peaks: number[] = [];
  for (let start = BACKGROUND_REACH; start < total.length - BACKGROUND_REACH; start += ONSET_RATE) {
    peaks.push(Math.max(...total.subarray(start, Math.min(start + ONSET_RATE, total.length - FURTHEST_LOOK_BACK))));
  }
  return sum(peaks) / peaks.length / meanLevel;
}

export function findOnsets(samples: Float32Array, onProgress?: (share: number) => void): Onsets {
  const edges = bandEdges();
  const { frames, bands, levels } = spectrogram(samples, WINDOW, ONSET_RATE, edges, onProgress);
  const rises = REGISTER_TOPS.map(() => new Float32Array(frames));
  const riseOfBand = edges.map((bin) => rises[REGISTER_TOPS.findIndex((top) => (bin * WORKING_RATE) / WINDOW < top)]);
  for (let frame = 0; frame < frames; frame++) {
    const furthest = Math.min(FURTHEST_LOOK_BACK, frame);
    for (let band = 0; band < bands; band++) {
      let before = 0;
      for (let back = NEAREST_LOOK_BACK; back <= furthest; back++) {
        before = Math.max(before, levels[(frame - back) * bands + band]);
      }
      riseOfBand[band][frame] += Math.max(levels[frame * bands + band] - before, 0);
    }
  }

  const peaks = rises.map((rise) => {
    const background = movingMean(rise, BACKGROUND_REACH);
    return rise.map((value, i) => Math.max(value - background[i], 0));
  });
  const ones = peaks.map(() => 1);
  const total = weightedSum(peaks, ones);
  const mean = sum(total) / frames;
  const passage = movingMean(total, PASSAGE_REACH).map((value) => value / mean);
  const registers = peaks.map((peak) => {
    // Halfway to equal weight: a kick fills few bands, and would be lost beside cymbals.
    const share = Math.max((sum(peak) / frames / mean) * peaks.length, WEAKEST_SHARE);
    return peak.map((value, i) => value / Math.sqrt(share) / (mean * Math.max(passage[i], WEAKEST_SHARE)));
  });
  const contrast = measureContrast(total, sum(levels) / frames);
  return { registers, strength: weightedSum(registers, ones), passage, contrast };
}
