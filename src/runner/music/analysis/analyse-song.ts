import type { SongAnalysis } from './song.js';

/** Finds the tempo and beats of mono samples. `onProgress` is given the share done, from 0 to 1. */
export function analyseSong(
  _samples: Float32Array,
  _sampleRate: number,
  _onProgress?: (share: number) => void,
): SongAnalysis {
  throw new Error('the beat tracker is not written yet');
}
