/** The hover board: four rays, and impulses on one rigid body. The method is set out in docs/board.md. */
import type { Quat } from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import type { Body, World } from '../physics/world.js';
import type { BoardInput, Controls } from './board-input.js';
import type { Tuning } from './tuning.js';

export type { BoardInput } from './board-input.js';

/** The hull's width, height and length in metres. Its nose is along +Z. */
export const HULL_SIZE: Vec3 = [1.2, 0.3, 2.2];

/** Where to put a board's centre. */
export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface HoverBoardOptions {
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  /** Short for `tuning.rideHeight`. */
  readonly rideHeight?: number;
  /** Short for `tuning.topSpeed`. */
  readonly topSpeed?: number;
  readonly tuning?: Partial<Tuning>;
  /** A dynamic body to drive as it stands, in place of a new hull. */
  readonly body?: Body;
  /** The first value of `HoverBoard.findRespawn`. */
  readonly findRespawn?: RespawnRule;
}

/** Chooses where a lost board goes, given the last safe place. Null leaves it to fall. */
export type RespawnRule = (lastSafe: Placement) => Placement | null;

/** One ray, as it was cast by the last update. */
export interface RayReading {
  readonly name: 'front' | 'rear' | 'left' | 'right';
  readonly origin: Vec3;
  readonly direction: Vec3;
  /** How far it looked. */
  readonly length: number;
  readonly hit: { readonly distance: number; readonly point: Vec3; readonly normal: Vec3 } | null;
  /** Its share of the suspension's force on the board, in newtons. */
  readonly force: Vec3;
}

/** All of a controller's state, as plain data. The body's state is in the world's snapshot. */
export interface BoardMemory {
  readonly tuning: Tuning;
  readonly respawns: number;
}

export interface HoverBoard {
  readonly body: Body;
  readonly tuning: Tuning;
  /** Whether the rays hold a surface. */
  readonly attached: boolean;
  /** Metres from the board's centre to the surface at the last update; the rays' length while airborne. */
  readonly rideHeight: number;
  /** In m/s, never negative. */
  readonly speed: number;
  /** Along the nose, in m/s. */
  readonly forwardSpeed: number;
  /** Seconds since the rays lost the surface; 0 while attached. */
  readonly airTime: number;
  /** The last input, with its steering smoothed. */
  readonly controls: Controls;
  /** Front, rear, left, right. */
  readonly rays: readonly RayReading[];
  readonly respawns: number;
  /** Asked when the board is lost. By default it answers with the last safe place. */
  findRespawn: RespawnRule;

  /** Call once before each `world.step(dt)`. */
  update(input: BoardInput, dt: number): void;
  setTuning(changes: Partial<Tuning>): void;
  /** The yaw rate in rad/s that full steering settles at, at `speed`. It is in proportion to the steering. */
  maxYawRate(speed: number): number;
  /** Puts the board's centre at `position`, at rest, and counts a respawn. With no arguments it asks `findRespawn`. */
  respawn(position?: Vec3, rotation?: Quat): void;
  save(): BoardMemory;
  load(memory: BoardMemory): void;
}

export declare function createHoverBoard(world: World, options?: HoverBoardOptions): HoverBoard;
