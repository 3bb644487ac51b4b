import {
  PIECE_NOTES,
  pieceBeats,
  pieceLoudness,
  pieceSeconds,
  playableBeats,
} from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';

export interface Song {
  /** A person's text, if the song is their file. */
  readonly title: string;
  /** `null` for a person's file. */
  readonly piece: PieceName | null;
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
  return { title, piece, bpm, beats, countIn, loudness: pieceLoudness(beats.length), duration };
}

/** On its own steady beats, after a count-in. */
export function steadySong(piece: PieceName, bpm: number, beatCount: number): Song {
  const beats = pieceBeats(bpm, beatCount);
  return pieceSong(piece, bpm, beats, beats[0]);
}

/** The index of the first beat at or after `time`, or their count if there is none. */
export function nextBeat(beats: readonly number[], time: number): number {
  const index = beats.findIndex((beat) => beat >= time);
  return index < 0 ? beats.length : index;
}
