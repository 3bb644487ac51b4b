/**
 * One step on a surface. The board's velocity is first turned as far as the surface has turned, which is the
 * centripetal impulse; the springs are left only with what remains.
 */
import * as quat from '../../core/math/quat.js';
import { clamp, lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { align } from './attitude.js';
import type { Sensing, StepContext, TargetMotion } from './board-step.js';
import { holdCourse, NO_COURSE, renewCourse, sideSlip, trailCourse, turnCourse } from './course.js';
import type { Course } from './course.js';
import { clearOfEdges } from './edge-clearance.js';
import { propel, steeredYawRate } from './propulsion.js';
import { groundMotion } from './reaction.js';
import type { GroundMotion } from './reaction.js';
import { lag, springGains } from './spring.js';
import { chordOver } from './surface-field.js';
import { bendRate, twistOf } from './surface.js';
import type { Plane, Surface } from './surface.js';
import { bumpStop, suspend } from './suspension.js';

/** What a step leaves for the next: the surface under the board, with its normal as foreseen for mid-step. */
export interface Footing extends Plane {
  /** The normal as it was measured. */
  readonly seenNormal: Vec3;
  /** The angular velocity of the normal that the surface's bend causes. */
  readonly bend: Vec3;
  /** The speed to the left that keeps the board over its line through a twist. */
  readonly swing: number;
  readonly groundId: number;
  readonly groundVelocity: Vec3;
  /** In metres, or null on a smooth surface. */
  readonly roughness: number | null;
  readonly course: Course;
  /** Of the corner that the board is in. */
  readonly faces: readonly Plane[];
}

/** In metres. The bend is averaged over this much travel, since facets make it come in lumps. */
const BEND_SMOOTHING = 0.8;
/** Per second. It also fades with time, so that a board which is stopped dead stops turning. */
const BEND_FADE = 20;
/** Per metre: the tightest curve that is believed when the bend has to be judged from one step to the next. */
const MAX_CURVATURE = 0.5;
/** In radians per metre, a half turn in 20 m. Anything quicker is a crease crossed at a slant, and no twist. */
const MAX_TWIST = 0.16;

function smoothing(speed: number, dt: number): number {
  return lag(Math.abs(speed) / BEND_SMOOTHING + BEND_FADE, dt);
}

function foreseeBend(surface: Surface, footing: Footing | null, velocity: Vec3, dt: number): Vec3 {
  let measured = bendRate(surface, velocity);
  if (!footing) return measured;
  const speed = vec3.length(velocity);
  if (!surface.lengthwise) {
    const turned = vec3.cross(footing.seenNormal, surface.normal);
    measured = vec3.scale(vec3.normalize(turned), Math.min(vec3.length(turned) / dt, MAX_CURVATURE * speed));
  }
  const bend = vec3.lerp(footing.bend, measured, smoothing(speed, dt));
  return vec3.reject(bend, surface.normal);
}

/**
 * Over a twist of τ radians a metre, the point h above a straight line moves sideways at h τ v. A board that did not
 * would set off across the road, and a twisted road turns any such error into a larger one.
 */
function foreseeSwing(
  surface: Surface,
  footing: Footing | null,
  forward: number,
  rollRate: number,
  slip: number,
  { tuning, dt }: StepContext,
): number {
  const twist = surface.roughness === undefined ? twistOf(surface) : rollRate / forward || 0;
  const measured = tuning.feedForward * surface.height * clamp(twist, -MAX_TWIST, MAX_TWIST) * forward + slip;
  return footing ? lerp(footing.swing, measured, smoothing(forward, dt)) : measured;
}

interface Foresight {
  /** The angular velocity of the normal that the surface's bend causes. */
  readonly bend: Vec3;
  /**
   * What the step must be square to. A step is a chord of the curve, and a chord is square to the normal at its middle.
   */
  readonly normal: Vec3;
}

function foresee(step: Sensing, surface: Surface, last: Footing | null, velocity: Vec3, groundSpin: Vec3): Foresight {
  const { state, tuning, dt } = step;
  const halfway = (turn: Vec3, normal: Vec3): Vec3 =>
    quat.rotate(quat.fromRotationVector(vec3.scale(turn, dt / 2)), normal);
  if (!surface.field) {
    const bend = foreseeBend(surface, last, velocity, dt);
    return { bend, normal: halfway(vec3.addScaled(groundSpin, bend, tuning.feedForward), surface.normal) };
  }
  const along = vec3.reject(
    quat.rotate(quat.between(last?.normal ?? surface.normal, surface.normal), velocity),
    surface.normal,
  );
  const travel = vec3.scale(along, dt);
  const chord = clearOfEdges(chordOver(surface.field, surface, state.position, travel), surface, travel, step);
  const normal = vec3.normalize(vec3.lerp(surface.normal, chord.normal, tuning.feedForward));
  return { bend: vec3.scale(chord.turn, 1 / dt), normal: halfway(groundSpin, normal) };
}

/** Where a face of the ground will be after the step. */
function carryFace({ point, normal }: Plane, ground: GroundMotion, { state, dt }: StepContext): Plane {
  const turn = quat.fromRotationVector(vec3.scale(ground.spin, dt));
  const centre = vec3.addScaled(state.position, ground.velocity, dt);
  return {
    point: vec3.add(centre, quat.rotate(turn, vec3.sub(point, state.position))),
    normal: quat.rotate(turn, normal),
  };
}

/** `recovery` is a yaw rate that takes back a blow. */
export function ride(
  step: Sensing,
  surface: Surface,
  last: Footing | null,
  recovery: number,
): TargetMotion & { footing: Footing } {
  const { state, rays, controls, tuning, dt } = step;
  const { ground } = surface;

  // Work in the ground's frame. While the ground is the same body, its changes of velocity carry the board along.
  const moving = groundMotion(surface, step);
  const { velocity: groundVelocity, spin: groundSpin } = moving;
  const before = vec3.sub(
    state.velocity,
    moving.carries && last?.groundId === ground.id ? last.groundVelocity : groundVelocity,
  );

  // Follow the bend.
  const { bend, normal } = foresee(step, surface, last, before, groundSpin);
  const turn = vec3.addScaled(groundSpin, bend, tuning.feedForward);
  const transport = quat.slerp(quat.IDENTITY, quat.between(last?.normal ?? surface.normal, normal), tuning.feedForward);
  const carried = quat.rotate(transport, before);

  // Along the normal: the springs.
  const climb = vec3.dot(carried, normal);
  const springs = suspend(rays, surface, climb, tuning, dt);
  const sprung = springs.reduce((sum, impulse) => sum + impulse, climb);
  const newClimb = Math.max(sprung, bumpStop(surface, tuning, dt));

  // Across it: thrust and grip.
  const heading = quat.rotate(state.rotation, vec3.Z);
  // Through a sharp turn, projecting the nose would also swing it.
  const nose = surface.field
    ? quat.rotate(quat.between(quat.rotate(state.rotation, vec3.Y), normal), heading)
    : heading;
  const facing = vec3.normalize(vec3.reject(nose, normal), vec3.perpendicular(normal));
  const speed = vec3.length(carried);
  const course = renewCourse(last?.course ?? NO_COURSE, surface, speed * dt);
  const held = last && course.remaining > 0 ? holdCourse(course, facing, [last.normal, normal], speed * dt, dt) : null;
  const ahead = held?.ahead ?? facing;
  const onCourse = held ? quat.rotate(quat.fromAxisAngle(normal, held.swerve), carried) : carried;
  const left = vec3.cross(normal, ahead);
  const forward = vec3.dot(onCourse, ahead);
  const slip = held ? sideSlip(held.course, normal) * Math.abs(forward) : 0;
  const swing = foreseeSwing(surface, last, forward, vec3.dot(vec3.cross(bend, normal), left), slip, step);
  const planar = propel({ forward, side: vec3.dot(onCourse, left) - (last?.swing ?? swing) }, controls, tuning, dt);
  const across = vec3.addScaled(vec3.scale(ahead, planar.forward), left, planar.side + swing);
  const after = vec3.addScaled(across, normal, newClimb);

  // About it: turn with the surface, and leave the rest to the aligning spring.
  const lastTurn = vec3.addScaled(groundSpin, last?.bend ?? vec3.ZERO, tuning.feedForward);
  const ownSpin = quat.rotate(transport, vec3.sub(state.angularVelocity, lastTurn));
  const steered = steeredYawRate(controls, tuning, speed);
  const yawRate = (held ? steered + held.yawRate : steered) + recovery;
  const gains = springGains(tuning.alignFrequency, tuning.alignDamping, dt);
  const spin = align(state.rotation, ownSpin, surface.normal, yawRate, gains, dt);

  const holding = surface.heights.filter((height) => height !== null).length;
  const centripetal = vec3.scale(vec3.sub(carried, before), 1 / holding);
  const foot = vec3.addScaled(state.position, surface.normal, -surface.height);
  return {
    velocity: vec3.add(groundVelocity, after),
    angularVelocity: vec3.add(turn, spin),
    rayImpulses: springs.map((impulse, i) =>
      surface.heights[i] === null ? vec3.ZERO : vec3.addScaled(centripetal, normal, impulse),
    ),
    footing: {
      point: vec3.addScaled(foot, groundVelocity, dt),
      normal,
      seenNormal: surface.normal,
      bend,
      swing,
      groundId: ground.id,
      groundVelocity,
      roughness: surface.roughness ?? null,
      course: held
        ? turnCourse(held.course, vec3.scale(groundSpin, dt), steered * dt, controls.steer, slip)
        : trailCourse(course, heading, facing, normal, speed * dt),
      faces: surface.faces?.map((face) => carryFace(face, moving, step)) ?? [],
    },
  };
}
