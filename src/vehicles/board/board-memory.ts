import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkBoolean, checkFinite, checkObject, isList, refuse } from '../../core/checks.js';
import { checkInput } from '../board-input.js';
import type { Controls } from '../board-input.js';
import { NO_COURSE } from './course.js';
import { NO_PRECESSION } from './precession.js';
import type { Precession } from './precession.js';
import type { RayReading } from './rays.js';
import { startTrail } from './respawn.js';
import type { Placement, Trail } from './respawn.js';
import type { Footing } from './riding.js';
import { checkTuning, DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

/** All of a controller's state, as plain data. The body's state is in the world's snapshot. */
export interface BoardMemory {
  readonly tuning: Tuning;
  readonly respawns: number;
  /** The board has just been put down, and takes hold of any surface within reach. */
  readonly placed: boolean;
  readonly attached: boolean;
  readonly footing: Footing | null;
  readonly airTime: number;
  /** Seconds for which a board in flight is still drawn along its own down. */
  readonly holdTime: number;
  /** Where the last update sent the board. */
  readonly expectedPosition: Vec3;
  readonly expectedVelocity: Vec3;
  readonly precession: Precession;
  /** It has jumped or been launched, and takes hold of no surface until it closes on one. */
  readonly rising: boolean;
  /** It is in the air by a jump. */
  readonly jumping: boolean;
  /** The ids of the light dynamic bodies that it last found wide enough to stand on. */
  readonly platforms: readonly number[];
  readonly trail: Trail;
  readonly controls: Controls;
  readonly rideHeight: number;
  readonly rays: readonly RayReading[];
}

/** What a memory may lack, as those that version 0.1 saved do. */
const OPTIONAL_MEMORY = {
  expectedVelocity: vec3.ZERO,
  precession: NO_PRECESSION,
  rising: false,
  jumping: false,
  platforms: [],
};
const OPTIONAL_FOOTING = { roughness: null, course: NO_COURSE, faces: [] };

export function freshMemory(tuning: Tuning, place: Placement, respawns: number): BoardMemory {
  return {
    ...OPTIONAL_MEMORY,
    tuning,
    respawns,
    placed: true,
    attached: false,
    footing: null,
    airTime: 0,
    holdTime: 0,
    expectedPosition: place.position,
    trail: startTrail(place),
    controls: checkInput({}),
    rideHeight: 0,
    rays: [],
  };
}

const MODEL_MEMORY = freshMemory(DEFAULT_TUNING, { position: vec3.ZERO, rotation: [0, 0, 0, 1] }, 0);
const MODEL_FOOTING: Footing = {
  ...OPTIONAL_FOOTING,
  point: vec3.ZERO,
  normal: vec3.Y,
  seenNormal: vec3.Y,
  bend: vec3.ZERO,
  swing: 0,
  groundId: 0,
  groundVelocity: vec3.ZERO,
};

/** Refuses a value that lacks any number, flag or list that `model` has. */
function checkLike(field: string, value: unknown, model: unknown): void {
  if (typeof model === 'number') checkFinite(field, value);
  if (typeof model === 'boolean') checkBoolean(field, value);
  if (typeof model !== 'object' || model === null) return;
  if (!isList(model)) checkObject(field, value);
  else if (!isList(value)) refuse(field, 'a list', value);
  for (const [key, part] of Object.entries(model)) checkLike(`${field}.${key}`, Reflect.get(Object(value), key), part);
}

export function checkMemory(saved: BoardMemory): BoardMemory {
  checkObject('memory', saved);
  const memory = {
    ...OPTIONAL_MEMORY,
    ...saved,
    tuning: checkTuning(saved.tuning, DEFAULT_TUNING),
    controls: checkInput(saved.controls),
    footing: saved.footing && { ...OPTIONAL_FOOTING, ...saved.footing },
  };
  checkLike('memory', memory, MODEL_MEMORY);
  if (memory.footing !== null) checkLike('memory.footing', memory.footing, MODEL_FOOTING);
  return memory;
}
