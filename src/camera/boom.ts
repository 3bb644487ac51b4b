/**
 * Keeps the camera out of the scenery: by raising its boom where that clears the view, and otherwise by shortening it.
 */
import { acos, exp } from '../core/math/elementary.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import { clamp, lerp, radians } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

/** How far the camera can go from `origin` along the unit `direction`, or null if `maxDistance` is clear. */
export type Obstruction = (origin: Vec3, direction: Vec3, maxDistance: number) => number | null;

/** In seconds: the time constant of a shortened boom growing back. */
const EASE_OUT = 0.45;
/** In metres. The camera never sits exactly on the vehicle, where it would have no direction to look in. */
const MIN_BOOM = 0.05;
/** In radians: how near to the vehicle's up the boom may be raised. */
const OVERHEAD = radians(12);
/** The least raise that clears is looked for in this many even steps, and the last of them is halved so many times. */
const [RAISE_STEPS, RAISE_BISECTIONS] = [4, 5];
/** A boom that keeps this share of its length is shortened, even while it is being raised. */
const SLIGHT_SHORTENING = 0.75;

/**
 * The rotation vector that raises `boom` toward `up` until it is clear. Zero if it is clear, or if no raise clears it.
 */
export function clearingRaise(pivot: Vec3, boom: Vec3, up: Vec3, obstruction: Obstruction): Vec3 {
  const [direction, length] = [vec3.normalize(boom), vec3.length(boom)];
  const axis = vec3.normalize(vec3.cross(direction, up));
  const raised = (angle: number): Quat => quat.fromAxisAngle(axis, angle);
  const isClear = (angle: number): boolean =>
    obstruction(pivot, quat.rotate(raised(angle), direction), length) === null;
  const step = (acos(clamp(vec3.dot(direction, up), -1, 1)) - OVERHEAD) / RAISE_STEPS;
  if (step <= 0 || isClear(0)) return vec3.ZERO;
  for (let i = 1; i <= RAISE_STEPS; i++) {
    if (!isClear(i * step)) continue;
    let [blocked, clear] = [(i - 1) * step, i * step];
    for (let k = 0; k < RAISE_BISECTIONS; k++) {
      const middle = (blocked + clear) / 2;
      if (isClear(middle)) clear = middle;
      else blocked = middle;
    }
    return vec3.scale(axis, clear);
  }
  return vec3.ZERO;
}

export class Boom {
  /** The share of its length that is in use. */
  private extension = 1;
  private tip: Vec3 | null = null;

  reset(): void {
    this.extension = 1;
    this.tip = null;
  }

  /**
   * Where the camera is. The boom shortens at once, so that no frame looks through a surface, and grows back slowly.
   * But while it is `rising` toward a clear view, an edge may hide the vehicle for a moment, and only the camera is
   * kept clear.
   */
  extend(pivot: Vec3, boom: Vec3, seconds: number, rising: boolean, obstruction?: Obstruction): Vec3 {
    const length = vec3.length(boom);
    const clear = obstruction?.(pivot, vec3.normalize(boom), length) ?? length;
    const eased = lerp(1, this.extension, exp(-seconds / EASE_OUT));
    if (rising && this.tip && clear < SLIGHT_SHORTENING * eased * length) {
      const move = vec3.sub(vec3.addScaled(pivot, boom, eased), this.tip);
      const [direction, distance] = [vec3.normalize(move, vec3.Y), vec3.length(move)];
      this.extension = eased;
      this.tip = vec3.addScaled(this.tip, direction, obstruction?.(this.tip, direction, distance) ?? distance);
    } else {
      this.extension = Math.min(eased, Math.max(clear, MIN_BOOM) / length);
      this.tip = vec3.addScaled(pivot, boom, this.extension);
    }
    return this.tip;
  }
}
