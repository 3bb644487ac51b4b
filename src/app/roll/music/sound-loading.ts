/** The slow work behind a song. Each job has a worker of its own, so that cancelling it really stops it. */
import { proxy, transfer } from 'comlink';
import { InputError } from '../../../core/input-error.js';
import { fingerprint } from '../../../runner/fingerprint.js';
import { MAX_SONG_BYTES, planRepeat, repeatSong, repeatValues } from '../../../runner/music/analysis/index.js';
import type { SongAnalysis } from '../../../runner/music/analysis/index.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';
import { readFileBytes } from '../../shell/file-drop.js';
import { messageOf } from '../../shell/notices.js';
import { callOnce } from '../../shell/worker-call.js';
import type { WorkerTask } from '../../shell/worker-call.js';
import { decodeSong } from './song-decoder.js';
import type { MusicWorker } from './music-worker.js';
import type { Sound } from './song.js';

/** In hertz. Most outputs run at this rate, and then nothing is resampled while it plays. */
const SAMPLE_RATE = 48_000;

export interface AnalysedFile extends Sound {
  readonly source: File;
  readonly name: string;
  readonly fingerprint: string;
  /** Of the sound as it came, before any repeats. */
  readonly seconds: number;
  readonly analysis: SongAnalysis;
}

function inWorker<T>(signal: AbortSignal, task: WorkerTask<MusicWorker, T>): Promise<T> {
  return callOnce(new Worker(new URL('./music-worker.ts', import.meta.url), { type: 'module' }), task, signal);
}

export async function renderSound(piece: PieceName, beats: readonly number[], signal: AbortSignal): Promise<Sound> {
  const { channels, peaks } = await inWorker(signal, (api) => api.render(piece, beats, SAMPLE_RATE));
  return { buffer: bufferOf(channels), peaks };
}

function bufferOf(channels: readonly Float32Array<ArrayBuffer>[]): AudioBuffer {
  const shape = { numberOfChannels: channels.length, length: channels[0].length, sampleRate: SAMPLE_RATE };
  const buffer = new AudioBuffer(shape);
  channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
  return buffer;
}

function channelsOf(buffer: AudioBuffer): Float32Array<ArrayBuffer>[] {
  return Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
}

function lengthened(file: AnalysedFile): AnalysedFile {
  const { buffer, peaks, analysis } = file;
  const repeat = planRepeat(analysis);
  if (!repeat) return file;
  return {
    ...file,
    buffer: bufferOf(channelsOf(buffer).map((samples) => repeatValues(samples, SAMPLE_RATE, repeat))),
    peaks: repeatValues(peaks, peaks.length / buffer.duration, repeat),
    analysis: repeatSong(analysis, repeat),
  };
}

/** Decoders pad a song by different amounts, so the beats are found in the very buffer that will be played. */
export async function analyseFile(
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<AnalysedFile> {
  const bytes = await readFileBytes(file, MAX_SONG_BYTES);
  try {
    const identity = { source: file, name: file.name, fingerprint: fingerprint(new Uint8Array(bytes)) };
    const buffer = await decodeSong(file, bytes, SAMPLE_RATE);
    const found = await inWorker(signal, (api) => {
      const channels = channelsOf(buffer).map((samples) => samples.slice());
      const copies = channels.map((samples) => samples.buffer);
      return api.analyse(transfer(channels, copies), buffer.sampleRate, proxy(onProgress));
    });
    return lengthened({ ...identity, seconds: buffer.duration, buffer, ...found });
  } catch (cause) {
    throw new InputError(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}
