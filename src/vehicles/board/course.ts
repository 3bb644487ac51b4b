/**
 * On rough ground and coarse facets the board holds its course, as a gyroscope would. Left to follow the surface, it
 * would be turned a little by every facet, and a road that twists by τ a metre multiplies any such error by e in each
 * 1 / τ metres.
 */
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { lag } from './spring.js';
import type { Surface } from './surface.js';

export interface Course {
  /**
   * A unit vector in the world, which may point out of the surface. While no course is held it trails the nose, so that
   * one starts from the way that the board has been going, and not along the first facet. `null` before the first step.
   */
  readonly direction: Vec3 | null;
  /** In metres: how much further it will be held if the ground is smooth from here. */
  readonly remaining: number;
  /** The last crease that was crossed, as a rotation vector. It fades with travel. */
  readonly crease: Vec3;
  /** In radians a metre: how the surface has been twisting since the course began or the rider last chose a lane. */
  readonly twist: number;
  /**
   * In radians about the normal: how far the rider has steered from `direction`. It rolls with the road. Steering that
   * went straight into `direction` would tilt that further with each turn of a twist.
   */
  readonly offset: number;
}

export const NO_COURSE: Course = { direction: null, remaining: 0, crease: vec3.ZERO, twist: 0, offset: 0 };

/** In metres. A course outlasts rough ground by this much, and a crease is remembered for about as far. */
const REACH = 15;
/** In metres: the travel over which a course settles onto a lasting slope, while it is held and while it is not. */
const [SETTLING, TRAILING] = [300, 10];
/** In metres and radians: the travel over which `direction` takes up the offset, and the most that it leaves. */
const [TAKE_UP, MAX_OFFSET] = [40, 0.2];
/** In metres and radians: the gain of `sideSlip`, and the most that it gives. */
const [CENTRING, MAX_SLIP] = [8, 0.08];
/** With more steering than this away from the middle of a twist, the rider is choosing the lane. */
const HANDS_OFF = 0.02;
/** In radians. Creases of this much, first one way and then the other, mark coarse facets. */
const LEAST_CREASE = 0.12;
/** In metres. A narrow gutter is ridden as rough ground is, but is smoother than this along the way. */
const LEAST_ROUGHNESS = 0.02;
/** The sine of the most that the course may point out of the surface. Past it, it bends with the surface. */
const MAX_PITCH = 0.5;
/** In radians. A nose that is further off course has been turned by a collision or by its owner, and stays so. */
const MAX_ERROR = 0.3;
/** Per second. A quarter of the yaw's own response, which makes the pair critically damped. */
const COURSE_RESPONSE = 7.5;

/** Starts, prolongs or ends the course, by the ground met in a step of `travel` metres. */
export function renewCourse(last: Course, surface: Surface, travel: number): Course {
  const seen = vec3.cross(surface.normal, surface.lengthwise?.change ?? vec3.ZERO);
  const creased = vec3.length(seen) > LEAST_CREASE;
  const zigzags = creased && vec3.dot(seen, last.crease) < -LEAST_CREASE * LEAST_CREASE;
  const rough = zigzags || (surface.roughness ?? 0) > LEAST_ROUGHNESS;
  const remaining = surface.faces ? 0 : rough ? REACH : Math.max(last.remaining - travel, 0);
  const crease = creased ? seen : vec3.scale(last.crease, Math.max(1 - travel / REACH, 0));
  return { ...last, remaining, crease, twist: remaining > 0 ? last.twist : 0 };
}

/** `ahead` tilted out of the surface as far as `direction` is, less what settles in a `share` of the way. */
function pitched(ahead: Vec3, direction: Vec3, normal: Vec3, share: number): Vec3 {
  const pitch = clamp(vec3.dot(direction, normal), -MAX_PITCH, MAX_PITCH) * Math.max(0, 1 - share);
  return vec3.addScaled(vec3.scale(ahead, Math.sqrt(1 - pitch * pitch)), normal, pitch);
}

/** For a step in which no course is held. `heading` is the hull's own, and `nose` is that laid on the surface. */
export function trailCourse(last: Course, heading: Vec3, nose: Vec3, normal: Vec3, travel: number): Course {
  const direction = pitched(nose, last.direction ?? heading, normal, travel / TRAILING);
  return { direction, remaining: last.remaining, crease: last.crease, twist: 0, offset: 0 };
}

/**
 * The share of its speed at which the board slides to the left. At x metres from the axis of a twist, the
 * course points τ x out of the surface. Coarse facets lie to one side of that axis, which would carry the board off
 * the road within two turns, so it is drawn toward where that pitch is zero.
 */
export function sideSlip({ direction, twist }: Course, normal: Vec3): number {
  return direction ? clamp(-CENTRING * twist * vec3.dot(direction, normal), -MAX_SLIP, MAX_SLIP) : 0;
}

export interface HeldCourse {
  readonly course: Course;
  /** Its direction, laid on the surface. */
  readonly ahead: Vec3;
  /** In radians about the normal: how far that is from where following the surface would have led. */
  readonly swerve: number;
  /** About the normal, to keep the nose on it. */
  readonly yawRate: number;
}

/** `nose` is square to `normal`. */
export function holdCourse(
  last: Course,
  nose: Vec3,
  [lastNormal, normal]: readonly [Vec3, Vec3],
  travel: number,
  dt: number,
): HeldCourse {
  const laid = vec3.normalize(vec3.reject(last.direction ?? nose, normal), nose);
  const ahead = quat.rotate(quat.fromAxisAngle(normal, last.offset), laid);
  if (!last.direction || vec3.distance(ahead, nose) > MAX_ERROR) {
    return { course: { ...last, direction: nose, offset: 0 }, ahead: nose, swerve: 0, yawRate: 0 };
  }
  const angle = (from: Vec3, to: Vec3): number => vec3.dot(vec3.cross(from, to), normal);
  const followed = quat.rotate(quat.between(lastNormal, normal), vec3.reject(last.direction, lastNormal));
  const swerve = angle(vec3.normalize(followed), laid);
  const offset = clamp(last.offset * Math.max(0, 1 - travel / TAKE_UP), -MAX_OFFSET, MAX_OFFSET);
  const takeUp = quat.fromAxisAngle(normal, last.offset - offset);
  const direction = quat.rotate(takeUp, pitched(laid, last.direction, normal, travel / SETTLING));
  const rolled = vec3.dot(vec3.sub(normal, lastNormal), vec3.cross(normal, ahead));
  const twist = last.twist + (rolled - last.twist * travel) / Math.max(REACH, travel);
  const yawRate = (swerve + angle(nose, ahead) * lag(COURSE_RESPONSE, dt)) / dt;
  return { course: { ...last, direction, twist, offset }, ahead, swerve, yawRate };
}

/** By the ground's `turn`, a rotation vector, and the `yaw` that `steer` gives. `slip` is what `sideSlip` gave. */
export function turnCourse(course: Course, turn: Vec3, yaw: number, steer: number, slip: number): Course {
  const direction = course.direction && quat.rotate(quat.fromRotationVector(turn), course.direction);
  const twist = steer * Math.sign(slip) > HANDS_OFF ? 0 : course.twist;
  return { ...course, direction, twist, offset: course.offset + yaw };
}
