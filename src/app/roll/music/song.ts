import { PIECE_NOTES, pieceLoudness, pieceSeconds, playableBeats } from '../../../runner/music/synth/arrangement.js';
import type { PieceName } from '../../../runner/music/synth/arrangement.js';

export interface Song {
  /** A person's text, if the song is their file. */
  readonly title: string;
  /** `null` for a person's file. */
  readonly piece: PieceName | null;
  readonly bpm: number;
  /** In seconds from the start of the sound. A built-in piece counts in for four beats; a file may start at 0. */
  readonly beats: readonly number[];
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

export function pieceSong(piece: PieceName, bpm: number, beats: readonly number[]): Song {
  const { title } = PIECE_NOTES[piece];
  const duration = pieceSeconds(playableBeats(beats));
  return { title, piece, bpm, beats, loudness: pieceLoudness(beats.length), duration };
}

/** The index of the first beat at or after `time`, or their count if there is none. */
export function nextBeat(beats: readonly number[], time: number): number {
  const index = beats.findIndex((beat) => beat >= time);
  return index < 0 ? beats.length : index;
}
