/** What a board offers to whoever drives it. */
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body } from '../../physics/world.js';
import type { BoardInput, Controls } from '../board-input.js';
import type { BoardMemory } from './board-memory.js';
import type { BoardBody } from './board-world.js';
import type { RayReading } from './rays.js';
import type { RespawnRule } from './respawn.js';
import type { Tuning } from './tuning.js';

export interface HoverBoard<B extends BoardBody = Body> {
  readonly body: B;
  /** Width, height and length in metres. */
  readonly hullSize: Vec3;
  readonly tuning: Tuning;
  /** Whether the rays hold a surface. */
  readonly attached: boolean;
  /** Metres from the board's centre to the surface at the last update; the rays' length if they see none. */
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

/** A board as the rest of Skyroll sees it. */
export interface BoardController<B extends BoardBody = Body> extends HoverBoard<B> {
  /** `update`, for an input and a step that have been checked. */
  control(controls: Controls, dt: number): void;
}
