/**
 * From a file to beats: decode, `mixToMono(channels)`, then `analyseSong(mono, sampleRate)`.
 * Each refusal is an `InputError` whose message reads well after the file's name and a colon.
 */
export { analyseSong } from './analyse-song.js';
export { doubleTempo, halveTempo, MIN_TAPS, offsetBeats, tapTempo } from './corrections.js';
export { mixToMono } from './mono.js';
export { planRepeat, repeatSong, repeatValues } from './repeat.js';
export { DOUBTFUL_CONFIDENCE, MAX_SONG_BYTES, MAX_SONG_SECONDS } from './song.js';
export type { SongAnalysis } from './song.js';
export { waveformPeaks } from './waveform.js';
