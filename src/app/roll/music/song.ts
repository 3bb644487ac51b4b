import type { LevelMusic } from '../../../runner/level.js';
import {
  maxBeatsAt,
  PIECE_LIMITS,
  PIECE_NOTES,
  pieceBeats,
  pieceLoudness,
  pieceSeconds,
  playableBeats,
} from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';

/** In seconds. A level's file may round its beats. */
const SAME_BEAT = 0.002;

export interface Song {
  /** A person's text, if the song is their file. */
  readonly title: string;
  /** `null` for a person's file. */
  readonly piece: PieceName | null;
  /** What a level of this song names as its music. */
  readonly reference: LevelMusic;
  /** Whether it is a level's song whose file has yet to be opened. */
  readonly missing: boolean;
  /** Whether a person has changed the beats that were found. */
  readonly corrected: boolean;
  readonly bpm: number;
  /** In seconds from the start of the sound. A built-in piece counts in for four beats; a file may start at 0. */
  readonly beats: readonly number[];
  /** In seconds of the sound: where the level's clock reads 0. Above 0 only for a built-in piece on its own beats. */
  readonly countIn: number;
  /** For each beat, from 0 to 1. */
  readonly loudness: readonly number[];
  /** In seconds. */
  readonly duration: number;
}

export interface Sound {
  readonly buffer: AudioBuffer;
  /** The waveform, in equal slices of the buffer, from 0 to 1. */
  readonly peaks: Float32Array;
}

export function pieceSong(piece: PieceName, bpm: number, beats: readonly number[], countIn = 0): Song {
  const { title } = PIECE_NOTES[piece];
  const duration = pieceSeconds(playableBeats(beats));
  const source = { piece, reference: { kind: 'built-in', piece }, missing: false, corrected: false } as const;
  return { title, ...source, bpm, beats, countIn, loudness: pieceLoudness(beats.length), duration };
}

/** On its own steady beats, after a count-in. */
export function steadySong(piece: PieceName, bpm: number, beatCount: number): Song {
  const beats = pieceBeats(bpm, beatCount);
  return pieceSong(piece, bpm, beats, beats[0]);
}

export function sameBeats(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((beat, i) => Math.abs(beat - b[i]) < SAME_BEAT);
}

/** On the level's clock. */
export function levelBeats({ beats, countIn }: Song): number[] {
  return beats.map((beat) => beat - countIn);
}

/** Rounded, so that even beats give back the very tempo that they were made at. `null` for a single beat. */
export function meanTempo(beats: readonly number[]): number | null {
  return beats.length < 2
    ? null
    : Number(((60 * (beats.length - 1)) / (beats[beats.length - 1] - beats[0])).toFixed(6));
}

/** On a level's beats, with the count-in if they are even ones that the piece could have had by itself. */
export function accompaniment(piece: PieceName, bpm: number, beats: readonly number[]): Song {
  const { minBpm, maxBpm, minBeats } = PIECE_LIMITS;
  const inRange = bpm >= minBpm && bpm <= maxBpm && beats.length >= minBeats && beats.length <= maxBeatsAt(bpm);
  const steady = inRange ? steadySong(piece, bpm, beats.length) : null;
  return steady && sameBeats(beats, levelBeats(steady)) ? steady : pieceSong(piece, bpm, beats);
}

/** The index of the first beat at or after `time`, or their count if there is none. */
export function nextBeat(beats: readonly number[], time: number): number {
  const index = beats.findIndex((beat) => beat >= time);
  return index < 0 ? beats.length : index;
}
