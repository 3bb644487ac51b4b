/** A person's file with their corrections. The offset is kept apart, so that moving it to and fro loses no beats. */
import { doubleTempo, halveTempo, offsetBeats, tapTempo } from '../../../runner/music/analysis/index.js';
import type { SongAnalysis } from '../../../runner/music/analysis/index.js';
import type { Song } from './song.js';
import type { AnalysedFile } from './sound-loading.js';

export interface OwnSong {
  readonly file: AnalysedFile;
  /** The beats before the offset. */
  readonly grid: SongAnalysis;
  /** In seconds. */
  readonly offset: number;
  /** The grid before the last halving, which doubling brings back whole. */
  readonly unhalved?: OwnSong;
}

export type Correction = (own: OwnSong) => OwnSong;

export function asFound({ file }: Pick<OwnSong, 'file'>): OwnSong {
  return { file, grid: file.analysis, offset: 0 };
}

export function halved(own: OwnSong): OwnSong {
  return { ...own, grid: halveTempo(own.grid), unhalved: own };
}

export function doubled(own: OwnSong): OwnSong {
  return own.unhalved ? { ...own.unhalved, offset: own.offset } : { ...own, grid: doubleTempo(own.grid) };
}

export function tapped({ file }: OwnSong, taps: readonly number[]): OwnSong {
  return { file, grid: tapTempo(file.analysis, taps), offset: 0 };
}

export function songOf({ file, grid, offset }: OwnSong): Song {
  const { bpm, beats, loudness, duration } = offsetBeats(grid, offset);
  return { title: file.name, piece: null, bpm, beats, countIn: 0, loudness, duration };
}
