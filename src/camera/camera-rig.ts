/**
 * The driving camera, as maths alone. It smooths one whole rotation and takes both its boom and its up from that, so
 * the two can never line up and the picture has no angle at which it flips.
 */
import { atan2, cos, exp, sin } from '../core/math/elementary.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import { clamp, lerp, radians, smoothstep } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { checkChoice, checkFinite, checkNonNegative, checkPositive } from '../core/checks.js';
import { frameRotation } from './view-frame.js';
import type { ViewFrame } from './view-frame.js';

export const CAMERA_MODES = ['chase', 'cockpit', 'orbit'] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

/** How far the camera can go from `origin` along the unit `direction`, or null if `maxDistance` is clear. */
export type Obstruction = (origin: Vec3, direction: Vec3, maxDistance: number) => number | null;

export interface CameraView {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  /** Vertical, in radians. */
  readonly fov: number;
}

/** From the vehicle to the camera and to what it looks at: metres, in the smoothed frame. */
interface Mount {
  readonly eye: Vec3;
  readonly aim: Vec3;
}

const CHASE: Mount = { eye: [0, 2.3, -5.8], aim: [0, 0.9, 4] };
const COCKPIT: Mount = { eye: [0, 0.65, 0.1], aim: [0, 0.35, 10] };
/** Seconds by which the camera trails a steady turn. Trailing keeps the boom over the road in a loop. */
const LAG: Record<CameraMode, number> = { chase: 0.11, cockpit: 0.035, orbit: 0.2 };
/** In rad/s. Faster than any track turns, yet a vehicle that is knocked over is followed and not cut to. */
export const MAX_TURN_RATE = 12;
/** In seconds. A frame is followed in slices this short, so that the frame rate does not change the path. */
const SLICE = 1 / 480;
/** In seconds. Everything has settled by then, so a longer frame is treated as this long. */
const LONGEST_FRAME = 2;
/** Time constants in seconds: a shortened boom growing back, the roll after the up switch, the sense of speed. */
const EASE_OUT = 0.45;
const EASE_ROLL = 0.2;
const EASE_SPEED_EFFECT = 0.35;
/** In metres. The camera never sits exactly on the vehicle, where it would have no direction to look in. */
const MIN_BOOM = 0.05;

const BASE_FOV = radians(58);
const SPEED_FOV = radians(18);
/** In m/s: where the view starts to widen, and where it is widest. */
const EFFECT_SPEEDS = [8, 85] as const;
/** In radians, at the highest speeds. Only the aim shakes, so shake cannot put the camera into a wall. */
const SHAKE = 0.0018;
/** In rad/s. No simple ratio, so the pattern does not repeat. */
const SHAKE_RATES = [47, 61.3] as const;

/** Short of straight up, where the view would lie along the up vector. */
const ORBIT_PITCH_LIMIT = radians(85);
/** In metres. */
const ORBIT_DISTANCES = [2.5, 150] as const;

export class CameraRig {
  /** Turns off the shake and the widening of the view with speed. */
  reducedMotion = false;
  /** When off, the up vector stays the world's, as an ordinary follow camera's does. */
  upTracking = true;

  private currentMode: CameraMode = 'chase';
  private orbit = { yaw: radians(35), pitch: radians(20), distance: 10 };
  /** The vehicle's rotation at the last update, or null when the next update is to snap. */
  private followed: Quat | null = null;
  private rotation = quat.IDENTITY;
  /** The share of the boom's length that is in use. */
  private extension = 1;
  /** From 0 at rest to 1 at the highest speeds. */
  private speedEffect = 0;
  /** Radians about the line of sight, left over from the last change of `upTracking`. */
  private roll = 0;
  private lastUp = { up: vec3.Y, tracking: true };
  private time = 0;

  get mode(): CameraMode {
    return this.currentMode;
  }

  set mode(mode: CameraMode) {
    if (checkChoice('camera mode', mode, CAMERA_MODES) === this.currentMode) return;
    this.currentMode = mode;
    this.snap();
  }

  nextMode(): CameraMode {
    this.mode = CAMERA_MODES[(CAMERA_MODES.indexOf(this.mode) + 1) % CAMERA_MODES.length];
    return this.mode;
  }

  /** Turns the orbit view, in radians: as for a pointer dragged `right` and `down`, which carries the scene along. */
  drag(right: number, down: number): void {
    const yaw = this.orbit.yaw - checkFinite('right', right);
    const pitch = clamp(this.orbit.pitch + checkFinite('down', down), -ORBIT_PITCH_LIMIT, ORBIT_PITCH_LIMIT);
    this.orbit = { ...this.orbit, yaw, pitch };
  }

  /** Multiplies the orbit view's distance. */
  zoom(factor: number): void {
    const distance = clamp(this.orbit.distance * checkPositive('factor', factor), ...ORBIT_DISTANCES);
    this.orbit = { ...this.orbit, distance };
  }

  /** Makes the next update jump to the vehicle, as it should after a teleport. */
  snap(): void {
    this.followed = null;
  }

  /** Follows the vehicle for `dt` seconds, which may be 0. */
  update(frame: ViewFrame, dt: number, obstruction?: Obstruction): CameraView {
    const seconds = Math.min(checkNonNegative('dt', dt), LONGEST_FRAME);
    const goal = frameRotation(frame);
    const speedEffect = this.reducedMotion ? 0 : smoothstep(...EFFECT_SPEEDS, vec3.length(frame.velocity));
    if (this.followed) this.follow(this.followed, goal, seconds);
    else this.restart(goal, speedEffect);
    this.followed = goal;
    this.time += seconds;
    this.speedEffect = lerp(speedEffect, this.speedEffect, exp(-seconds / EASE_SPEED_EFFECT));

    const { eye, aim } = this.mount();
    const position = this.extendBoom(frame.position, quat.rotate(this.rotation, eye), seconds, obstruction);
    const effects = this.reducedMotion || this.mode === 'orbit' ? 0 : this.speedEffect;
    const shake = SHAKE * effects * effects * vec3.distance(eye, aim);
    const tremor: Vec3 = [sin(SHAKE_RATES[0] * this.time), sin(SHAKE_RATES[1] * this.time), 0];
    const target = vec3.add(frame.position, quat.rotate(this.rotation, vec3.addScaled(aim, tremor, shake)));
    const up = this.chooseUp(vec3.normalize(vec3.sub(target, position)), seconds);
    return { position, target, up, fov: BASE_FOV + SPEED_FOV * effects };
  }

  private restart(rotation: Quat, speedEffect: number): void {
    this.rotation = rotation;
    this.speedEffect = speedEffect;
    this.extension = 1;
    this.roll = 0;
    this.lastUp = { up: vec3.Y, tracking: this.upTracking };
  }

  /** A first-order lag behind a vehicle that turns evenly from `from` to `to`. */
  private follow(from: Quat, to: Quat, seconds: number): void {
    const slices = Math.ceil(seconds / SLICE);
    const slice = seconds / slices;
    for (let i = 1; i <= slices; i++) {
      const error = quat.toRotationVector(this.turnTo(quat.slerp(from, to, i / slices)));
      const angle = Math.min(vec3.length(error) * (1 - exp(-slice / LAG[this.mode])), MAX_TURN_RATE * slice);
      this.rotation = quat.normalize(quat.multiply(quat.fromAxisAngle(error, angle), this.rotation));
    }
  }

  /** The orbit view follows the vehicle's up and leaves its heading alone. */
  private turnTo(goal: Quat): Quat {
    if (this.mode !== 'orbit') return quat.multiply(goal, quat.inverse(this.rotation));
    return quat.between(quat.rotate(this.rotation, vec3.Y), quat.rotate(goal, vec3.Y));
  }

  private mount(): Mount {
    if (this.mode !== 'orbit') return this.mode === 'chase' ? CHASE : COCKPIT;
    const { yaw, pitch, distance } = this.orbit;
    const direction: Vec3 = [-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)];
    return { eye: vec3.scale(direction, distance), aim: vec3.ZERO };
  }

  /** The boom shortens at once, so that no frame looks through a surface, and grows back slowly. */
  private extendBoom(pivot: Vec3, boom: Vec3, seconds: number, obstruction?: Obstruction): Vec3 {
    const length = vec3.length(boom);
    const clear = obstruction?.(pivot, vec3.normalize(boom), length) ?? length;
    const eased = lerp(1, this.extension, exp(-seconds / EASE_OUT));
    this.extension = Math.min(eased, Math.max(clear, MIN_BOOM) / length);
    return vec3.addScaled(pivot, boom, this.extension);
  }

  /** When the switch is thrown, the picture rolls about the line of sight from the old up to the new. */
  private chooseUp(sight: Vec3, seconds: number): Vec3 {
    const goal = this.upTracking ? quat.rotate(this.rotation, vec3.Y) : vec3.Y;
    if (this.lastUp.tracking !== this.upTracking) {
      const [from, to] = [vec3.reject(goal, sight), vec3.reject(this.lastUp.up, sight)];
      this.roll = atan2(vec3.dot(vec3.cross(from, to), sight), vec3.dot(from, to));
    }
    this.roll *= exp(-seconds / EASE_ROLL);
    const up = quat.rotate(quat.fromAxisAngle(sight, this.roll), goal);
    this.lastUp = { up, tracking: this.upTracking };
    return up;
  }
}
