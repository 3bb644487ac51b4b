/** A person's file with their corrections. The offset is kept apart, so that moving it to and fro loses no beats. */
import type { SongReference } from '../../../runner/level.js';
import { doubleTempo, halveTempo, offsetBeats, tapTempo } from '../../../runner/music/analysis/index.js';
import type { SongAnalysis } from '../../../runner/music/analysis/index.js';
import { levelBeats, sameBeats } from './song.js';
import type { Song } from './song.js';
import type { AnalysedFile } from './sound-loading.js';

/** In seconds: decoders and encoders pad one song by different amounts. */
const SAME_LENGTH = 0.25;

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

/** The file on the beats of a level's song, so that corrections go on from where they were saved. */
export function asSaved(file: AnalysedFile, song: Song): OwnSong {
  const offset = song.reference.kind === 'song' ? song.reference.offset : 0;
  const beats = levelBeats(song).map((beat) => beat - offset);
  return { file, offset, grid: { ...file.analysis, bpm: song.bpm, beats, loudness: song.loudness } };
}

/** The same bytes under any name, or the same name and length in any format. */
export function isNamedBy(reference: SongReference, file: AnalysedFile): boolean {
  const [wanted, found] = [reference, file].map(({ name }) =>
    name
      .replace(/\.\w+$/, '')
      .normalize()
      .toLowerCase(),
  );
  const isAsLong = Math.abs((reference.seconds ?? file.seconds) - file.seconds) < SAME_LENGTH;
  return reference.fingerprint === file.fingerprint || (wanted === found && isAsLong);
}

/** `rhythm` is by default the grid, moved by the offset. */
export function songOf(
  { file, grid, offset }: OwnSong,
  { bpm, beats, loudness }: Pick<Song, 'bpm' | 'beats' | 'loudness'> = offsetBeats(grid, offset),
): Song {
  const { name, fingerprint, seconds, analysis } = file;
  const reference = { kind: 'song', name, fingerprint, seconds, offset } as const;
  const source = { piece: null, reference, missing: false, corrected: !sameBeats(beats, analysis.beats) };
  return { title: name, ...source, bpm, beats, countIn: 0, loudness, duration: analysis.duration };
}
