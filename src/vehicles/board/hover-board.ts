/** The hover board: four rays, and impulses on one rigid body. The method is set out in docs/board.md. */
import * as checks from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, World } from '../../physics/world.js';
import type { BoardController, HoverBoard } from './board-contract.js';
import { Controller } from './controller.js';
import { checkHullSize, HULL, HULL_SIZE, hullShape } from './hull.js';
import { checkRespawnRule } from './respawn.js';
import type { RespawnRule } from './respawn.js';
import { checkTuning, DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

export type { BoardController, HoverBoard } from './board-contract.js';
export type { BoardInput } from '../board-input.js';
export type { BoardMemory } from './board-memory.js';
export type { RayReading } from './rays.js';

/** The part of a world that a board uses. It calls `addBody` only if it is given no body. */
export type BoardWorld = Pick<World, 'gravity' | 'raycast' | 'addBody'>;

export interface HoverBoardOptions {
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  /** Short for `tuning.rideHeight`. */
  readonly rideHeight?: number;
  /** Short for `tuning.topSpeed`. */
  readonly topSpeed?: number;
  readonly tuning?: Partial<Tuning>;
  /** Width, height and length in metres. Default: those of `body` if it is a box, or else 1.2, 0.3 and 2.2. */
  readonly hullSize?: Vec3;
  /** A dynamic body to drive as it stands, in place of a new hull. */
  readonly body?: Body;
  /** The first value of `HoverBoard.findRespawn`. */
  readonly findRespawn?: RespawnRule;
}

const OPTION_KEYS = [
  'position',
  'rotation',
  'velocity',
  'rideHeight',
  'topSpeed',
  'tuning',
  'hullSize',
  'body',
  'findRespawn',
];

function adopt(body: Body, options: HoverBoardOptions): Body {
  checks.checkObject('body', body);
  checks.checkChoice('body.motion', body.motion, ['dynamic']);
  const stray = (['position', 'rotation', 'velocity'] as const).find((key) => options[key] !== undefined);
  if (stray) throw new InputError(`${stray} cannot be given with body, which is driven as it stands`);
  if (body.gravityScale !== 0) body.setProperties({ gravityScale: 0 });
  return body;
}

/** The tuning that the options of a board ask for. */
export function tuningOf({
  rideHeight,
  topSpeed,
  tuning,
}: Pick<HoverBoardOptions, 'rideHeight' | 'topSpeed' | 'tuning'>): Tuning {
  return checkTuning({ rideHeight, topSpeed }, checkTuning(tuning ?? {}, DEFAULT_TUNING));
}

export function createHoverBoard(world: BoardWorld, options: HoverBoardOptions = {}): HoverBoard {
  return createBoardController(world, options);
}

export function createBoardController(world: BoardWorld, options: HoverBoardOptions = {}): BoardController {
  if (typeof world?.raycast !== 'function') checks.refuse('world', 'what `await createWorld()` returns', world);
  checks.checkKeys('a hover board', options, OPTION_KEYS);
  const { position, rotation, velocity } = options;
  const tuning = tuningOf(options);
  const findRespawn = checkRespawnRule(options.findRespawn);
  const size = options.hullSize === undefined ? null : checkHullSize(options.hullSize);
  const body =
    options.body === undefined
      ? world.addBody({
          ...HULL,
          shape: hullShape(size ?? HULL_SIZE),
          position: position ?? [0, tuning.rideHeight, 0],
          rotation,
          velocity,
        })
      : adopt(options.body, options);
  const hullSize = size ?? (body.shape.type === 'box' ? vec3.scale(body.shape.halfExtents, 2) : HULL_SIZE);
  return new Controller(world, body, hullSize, tuning, findRespawn);
}
