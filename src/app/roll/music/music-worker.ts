/** Renders pieces and finds beats away from the page. */
import { expose, transfer } from 'comlink';
import { analyseSong, mixToMono, waveformPeaks } from '../../../runner/music/analysis/index.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';
import { renderPiece } from '../../../runner/music/synth/mixdown.js';
import { PIECES } from '../../../runner/music/synth/pieces.js';

/** Slices of the waveform a second: about one for each pixel of the close view. */
const PEAK_RATE = 200;

function peaksOf(mono: Float32Array, rate: number): Float32Array {
  return waveformPeaks(mono, Math.ceil((mono.length / rate) * PEAK_RATE));
}

const api = {
  render(piece: PieceName, beats: readonly number[], rate: number) {
    const channels = renderPiece(PIECES[piece], beats, rate);
    const buffers = channels.map(({ buffer }) => buffer);
    return transfer({ channels, peaks: peaksOf(channels[0], rate) }, buffers);
  },

  analyse(channels: readonly Float32Array[], rate: number, onProgress: (share: number) => void) {
    const mono = mixToMono(channels);
    return { analysis: analyseSong(mono, rate, (share) => onProgress(share)), peaks: peaksOf(mono, rate) };
  },
};

export type MusicWorker = typeof api;

expose(api);
