/** The racing line through each kind of piece. It enters at the origin heading along +Z, and leaves level along +Z. */
import { cos, sin } from '../../core/math/elementary.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ease, plateau } from './easing.js';

export interface RoadPose {
  readonly position: Vec3;
  readonly up: Vec3;
  /** There is no surface from here to the next pose. */
  readonly gap?: boolean;
}

/** 1 is left, which is +X, and -1 is right. */
export type Hand = 1 | -1;

/** In metres between poses: where the line turns hard, and elsewhere. */
const CLOSE_SPACING = 10;
const WIDE_SPACING = 16;

/** The share of a loop over which its curvature builds up. */
const LOOP_RAMP = 0.3;
/** In metres, between the edges of the way into a loop and the way out. */
const LOOP_CLEARANCE = 9;
/** The share of a loop's side step that lies between its two passes of the place where it crosses itself. */
const STEP_AT_CROSSING = 0.85;
/** Steps of the midpoint rule from one pose of a loop to the next. The error is then under a centimetre. */
const LOOP_SUBSTEPS = 8;
/** The share of a corkscrew over which its twist builds up. */
const CORKSCREW_RAMP = 0.25;
/** In metres. A quarter turn over this twists by at most 2.5° a metre. */
export const QUARTER_ROLL = 55;

/** In metres, between rolling on to a wall and rolling off it. */
const WALL_LENGTH = 80;

/** In metres. At 60 m/s the board is down again within the landing. */
export const JUMP = { ramp: 48, landing: 88 } as const;

/** `count + 1` poses, for shares of the way from 0 to 1. */
export function posesAlong<Item extends RoadPose>(
  length: number,
  poseAt: (u: number) => Item,
  spacing: number = WIDE_SPACING,
): Item[] {
  const count = Math.ceil(length / spacing);
  return Array.from({ length: count + 1 }, (_, i) => poseAt(i / count));
}

/** The normal of a road along +Z whose surface is tipped to face the left by `angle`. */
export function tipped(angle: number): Vec3 {
  return [sin(angle), cos(angle), 0];
}

export function straight(length: number): RoadPose[] {
  return posesAlong(length, (u) => ({ position: [0, 0, u * length], up: vec3.Y }));
}

/**
 * The pitch eases through a full turn, with `radius` at the top. The normal stays in the plane of the loop, so the
 * step aside, which lets a road of that `breadth` pass itself, is a shallow S to the rider.
 */
export function loop(radius: number, breadth: number, hand: Hand): RoadPose[] {
  const length = loopLength(radius);
  const step = (hand * (breadth + LOOP_CLEARANCE)) / STEP_AT_CROSSING;
  const stride = length / (Math.ceil(length / CLOSE_SPACING) * LOOP_SUBSTEPS);
  const pitchAt = (u: number): number => TAU * ease(u, LOOP_RAMP);
  let [y, z] = [0, 0];
  const poseAt = (u: number): RoadPose => {
    const substeps = u > 0 ? LOOP_SUBSTEPS : 0;
    for (let k = 0; k < substeps; k++) {
      const pitch = pitchAt(u - ((k + 0.5) * stride) / length);
      y += stride * sin(pitch);
      z += stride * cos(pitch);
    }
    return { position: [step * ease(u, 0.5), y, z], up: [0, cos(pitchAt(u)), -sin(pitchAt(u))] };
  };
  return posesAlong(length, poseAt, CLOSE_SPACING);
}

export function loopLength(radius: number): number {
  return (TAU * radius) / (1 - LOOP_RAMP);
}

/** Once round the inside of a barrel that lies along the road. */
export function corkscrew(length: number, radius: number, hand: Hand): RoadPose[] {
  const poseAt = (u: number): RoadPose => {
    const up = tipped(hand * TAU * ease(u, CORKSCREW_RAMP));
    return { position: [-radius * up[0], radius * (1 - up[1]), u * length], up };
  };
  return posesAlong(length, poseAt, CLOSE_SPACING);
}

/** Tips by `angle` on to a wall, climbing by `lift` as it does. The wall bows back by `swing`. */
export function wallRide(scale: number, swing: number, lift: number, angle: number): RoadPose[] {
  const roll = QUARTER_ROLL * Math.max(1, Math.abs(angle) / (TAU / 4));
  const whole = scale * (WALL_LENGTH + 2 * roll);
  return posesAlong(whole, (u) => {
    const wall = plateau(u, (scale * roll) / whole);
    const arch = sin(Math.PI * u) * sin(Math.PI * u);
    const centre: Vec3 = [0, lift * Math.abs(sin(angle)) * wall, u * whole];
    return { position: vec3.addScaled(centre, tipped(angle), -swing * arch * arch), up: tipped(angle * wall) };
  });
}

/** A ramp that climbs by `drop` and ends at the slope `kick`, a gap, and a landing at the height of the way in. */
export function jump(gap: number, drop: number, kick: number): RoadPose[] {
  const ramp = posesAlong(JUMP.ramp, (u) => {
    const height = u * u * (drop * (3 - 2 * u) + kick * JUMP.ramp * (u - 1));
    return { position: [0, height, u * JUMP.ramp], up: vec3.Y, gap: u === 1 };
  });
  return [...ramp, ...shifted(straight(JUMP.landing), [0, 0, JUMP.ramp + gap])];
}

export function shifted(poses: readonly RoadPose[], by: Vec3): RoadPose[] {
  return poses.map((pose) => ({ ...pose, position: vec3.add(pose.position, by) }));
}

/** Where the last pose is. */
export function exitOf(poses: readonly RoadPose[]): Vec3 {
  return poses[poses.length - 1].position;
}
