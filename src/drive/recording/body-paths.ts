/** Where loose bodies went: keys while they move, and none while they rest. */
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { BoxShape, CapsuleShape, CylinderShape, SphereShape } from '../../physics/shape.js';
import { PER_METRE, readRotation, readVector, writeRotation, writeVector } from './pose-columns.js';
import { Rows } from './rows.js';

/** Columns. */
const [STEP, POSITION, ROTATION] = [0, 1, 4];
export const KEY_WIDTH = 8;
/** Steps between the keys of a moving body. At 30 a second, a chord strays 1.4 mm from a free fall's arc. */
export const KEY_INTERVAL = 4;

/** All that a track or the sandbox can leave lying about. */
export type LooseShape = SphereShape | BoxShape | CapsuleShape | CylinderShape;

export interface BodyPath {
  readonly id: number;
  /** Whether the body is in the twin's world. */
  readonly twin: boolean;
  readonly shape: LooseShape;
  /** At least one, in order of step. The body appears at the first. */
  readonly keys: Rows;
  /** The first step at which it is gone. */
  readonly until: number;
}

export function keyStep(keys: Rows, index: number): number {
  return keys.at(index, STEP);
}

/** Adds a key if the body has moved. `restedUntil` is the last step at which it was looked at. */
export function addKey(keys: Rows, step: number, { position, rotation }: Pose, restedUntil: number): void {
  const last = keys.length > 0 ? keys.row(keys.length - 1).slice() : null;
  const key = last?.slice() ?? new Int32Array(KEY_WIDTH);
  writeVector(key, POSITION, position, PER_METRE);
  writeRotation(key, ROTATION, rotation);
  if (last?.every((value, i) => value === key[i])) return;
  if (last && last[STEP] < restedUntil) keys.push(last.fill(restedUntil, STEP, STEP + 1));
  key[STEP] = step;
  keys.push(key);
}

/** How many keys lie at or before `step`. */
export function countKeys(keys: Rows, step: number): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyStep(keys, middle) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Leaves out each key whose loss opens a gap of no more than `interval` steps. */
export function thinKeys(keys: Rows, interval: number): Rows {
  const kept = new Rows(KEY_WIDTH);
  for (let i = 0; i < keys.length; i++) {
    const end = i === 0 || i === keys.length - 1;
    if (end || keyStep(keys, i + 1) - keyStep(kept, kept.length - 1) > interval) kept.push(keys.row(i));
  }
  return kept;
}

/** `step` may lie between two steps. Null if the body was not there. */
export function poseAt({ keys, until }: BodyPath, step: number): Pose | null {
  if (step >= until || step < keyStep(keys, 0)) return null;
  const count = countKeys(keys, step);
  const [before, after] = [keys.row(count - 1), keys.row(Math.min(count, keys.length - 1))];
  const share = count < keys.length ? (step - before[STEP]) / (after[STEP] - before[STEP]) : 0;
  return {
    position: vec3.lerp(readVector(before, POSITION, PER_METRE), readVector(after, POSITION, PER_METRE), share),
    rotation: quat.slerp(readRotation(before, ROTATION), readRotation(after, ROTATION), share),
  };
}
