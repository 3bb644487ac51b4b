/**
 * A level, as plain data. The course runs along +Z, so the player's right is -X. Times are seconds of the song. The
 * ball is due at z = speed × time, so uneven beats make uneven platforms and never a change of speed.
 */
import type { Vec3 } from '../core/math/vec3.js';
import type { PieceName } from './music/synth/arrangement.js';

/** A slide along X: the offset is reach × sin(2π (t - time) / period). */
export interface Sway {
  readonly reach: number;
  readonly period: number;
  readonly time: number;
}

/** A steady turn about Y: rate × (t - time) is added to the yaw. */
export interface Spin {
  readonly rate: number;
  readonly time: number;
}

/** Every piece is a box. `piece-pose.ts` says where it is at a given time. */
interface Box {
  /** Of the centre. */
  readonly position: Vec3;
  readonly halfExtents: Vec3;
  /** In radians. Positive raises the far end. */
  readonly pitch?: number;
  /** In radians, about Y, applied after the pitch. Positive turns the far end toward +X. */
  readonly yaw?: number;
  readonly sway?: Sway;
  readonly spin?: Spin;
}

/** The only solid kind. */
export interface Platform extends Box {
  readonly kind: 'platform';
}

/** Throws a ball that touches it so that the ball's centre comes down to `landing.height` at `landing.time`. */
export interface Pad extends Box {
  readonly kind: 'pad';
  readonly landing: { readonly time: number; readonly height: number };
}

/** A touch ends the try. A low one can be jumped. */
export interface Obstacle extends Box {
  readonly kind: 'obstacle';
}

export interface Gem extends Box {
  readonly kind: 'gem';
}

export type Piece = Platform | Pad | Obstacle | Gem;

/** Where the ball starts, already rolling. */
export interface Checkpoint {
  readonly time: number;
  /** Of the ball's centre. */
  readonly position: Vec3;
}

/** A person's song, which a level names and does not hold. The level's beats are the song's, as corrected. */
export interface SongReference {
  readonly kind: 'song';
  /** Of the file. */
  readonly name: string;
  /** Of the file's bytes, so that it is known under another name. */
  readonly fingerprint?: string;
  /** Of the sound, so that it is known by its name after its tags have changed. */
  readonly seconds?: number;
  /** In seconds: how much of the beats' correction is the Offset control's. */
  readonly offset: number;
}

export type LevelMusic = { readonly kind: 'built-in'; readonly piece: PieceName } | SongReference;

export interface Level {
  readonly title: string;
  /** Without it, any music will do. */
  readonly music?: LevelMusic;
  readonly seed: number;
  /** From 0 to 1. */
  readonly difficulty: number;
  /** Forward, in m/s. */
  readonly speed: number;
  /** Upward, in m/s. A jump lasts 2 × jumpSpeed / gravity on the level. */
  readonly jumpSpeed: number;
  /** Rising times. */
  readonly beats: readonly number[];
  /** One for each beat, from 0 to 1. */
  readonly loudness: readonly number[];
  readonly pieces: readonly Piece[];
  /** In order of time. The first is the start; its time is negative where the song needs a run-up. */
  readonly checkpoints: readonly Checkpoint[];
  /** The finish line: the level is won when the ball passes its z. */
  readonly finish: Checkpoint;
}

/** The z at which the ball is due on a beat. */
export function beatMark(level: Level, beat: number): number {
  return level.speed * level.beats[beat];
}
