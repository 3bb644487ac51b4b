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
import { Boom, clearingRaise } from './boom.js';
import type { Obstruction } from './boom.js';
import { checkCameraSettings, DEFAULT_CAMERA } from './camera-settings.js';
import type { CameraSettings } from './camera-settings.js';
import { frameRotation } from './view-frame.js';
import type { ViewFrame } from './view-frame.js';

export type { Obstruction } from './boom.js';

export const CAMERA_MODES = ['chase', 'cockpit', 'orbit'] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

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

/** At the default distance. It is in proportion to the distance. */
const CHASE_AIM: Vec3 = [0, 0.9, 4];
const COCKPIT: Mount = { eye: [0, 0.65, 0.1], aim: [0, 0.35, 10] };
/** Seconds by which the other views trail a steady turn. */
const LAG = { cockpit: 0.035, orbit: 0.2 };
/** In rad/s. Faster than any track turns, yet a vehicle that is knocked over is followed and not cut to. */
export const MAX_TURN_RATE = 12;
/**
 * In rad/s: the most that the turn speeds up by within one lag, so that a square corner is swung round and not
 * snatched.
 */
const MAX_TURN_GAIN = 6.6;
/** In rad/s: how quickly a blocked boom is raised. */
const RAISE_RATE = 5;
/** In seconds. A frame is followed in slices this short, so that the frame rate does not change the path. */
const SLICE = 1 / 480;
/** In seconds. Everything has settled by then, so a longer frame is treated as this long. */
const LONGEST_FRAME = 2;
/** Time constants in seconds: the roll after the up switch, and the sense of speed. */
const EASE_ROLL = 0.2;
const EASE_SPEED_EFFECT = 0.35;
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
  /** In rad/s. */
  private turnRate = 0;
  private readonly boom = new Boom();
  /** From 0 at rest to 1 at the highest speeds. */
  private speedEffect = 0;
  /** Radians about the line of sight, left over from the last change of `upTracking`. */
  private roll = 0;
  private lastUp = { up: vec3.Y, tracking: true };
  private time = 0;

  constructor(private currentSettings: CameraSettings = DEFAULT_CAMERA) {}

  get settings(): CameraSettings {
    return this.currentSettings;
  }

  configure(changes: Partial<CameraSettings>): void {
    this.currentSettings = checkCameraSettings(changes, this.currentSettings);
  }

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
    const mostRaise = this.followed ? RAISE_RATE * seconds : Infinity;
    this.followed = goal;
    this.time += seconds;
    this.speedEffect = lerp(speedEffect, this.speedEffect, exp(-seconds / EASE_SPEED_EFFECT));

    const { eye, aim } = this.mount();
    const rising = this.mode === 'chase' && !!obstruction && this.raise(frame, eye, mostRaise, obstruction);
    const position = this.boom.extend(frame.position, quat.rotate(this.rotation, eye), seconds, rising, obstruction);
    const effects = this.reducedMotion || this.mode === 'orbit' ? 0 : this.speedEffect;
    const shake = SHAKE * effects * effects * vec3.distance(eye, aim);
    const tremor: Vec3 = [sin(SHAKE_RATES[0] * this.time), sin(SHAKE_RATES[1] * this.time), 0];
    const target = vec3.add(frame.position, quat.rotate(this.rotation, vec3.addScaled(aim, tremor, shake)));
    const up = this.chooseUp(vec3.normalize(vec3.sub(target, position)), seconds);
    return { position, target, up, fov: this.settings.fov + this.settings.speedFov * effects };
  }

  private restart(rotation: Quat, speedEffect: number): void {
    this.rotation = rotation;
    this.speedEffect = speedEffect;
    this.turnRate = 0;
    this.boom.reset();
    this.roll = 0;
    this.lastUp = { up: vec3.Y, tracking: this.upTracking };
  }

  /** A first-order lag behind a vehicle that turns evenly from `from` to `to`. */
  private follow(from: Quat, to: Quat, seconds: number): void {
    const slices = Math.ceil(seconds / SLICE);
    const slice = seconds / slices;
    const lag = this.mode === 'chase' ? this.settings.lag : LAG[this.mode];
    for (let i = 1; i <= slices; i++) {
      const error = quat.toRotationVector(this.turnTo(quat.slerp(from, to, i / slices)));
      const wanted = (vec3.length(error) * (1 - exp(-slice / lag))) / slice;
      this.turnRate = Math.min(wanted, this.turnRate + (MAX_TURN_GAIN * slice) / lag, MAX_TURN_RATE);
      const angle = this.turnRate * slice;
      this.rotation = quat.normalize(quat.multiply(quat.fromAxisAngle(error, angle), this.rotation));
    }
  }

  /** Turns the rig by up to `most` radians toward a clear view, and returns whether it has further to go. */
  private raise({ position, up }: ViewFrame, eye: Vec3, most: number, obstruction: Obstruction): boolean {
    const raise = clearingRaise(position, quat.rotate(this.rotation, eye), up, obstruction);
    const angle = vec3.length(raise);
    if (angle > 0) this.rotation = quat.multiply(quat.fromAxisAngle(raise, Math.min(angle, most)), this.rotation);
    return angle > most;
  }

  /** The orbit view follows the vehicle's up and leaves its heading alone. */
  private turnTo(goal: Quat): Quat {
    if (this.mode !== 'orbit') return quat.multiply(goal, quat.inverse(this.rotation));
    return quat.between(quat.rotate(this.rotation, vec3.Y), quat.rotate(goal, vec3.Y));
  }

  private mount(): Mount {
    if (this.mode === 'cockpit') return COCKPIT;
    if (this.mode === 'chase') {
      const { distance, height } = this.settings;
      return { eye: [0, height, -distance], aim: vec3.scale(CHASE_AIM, distance / DEFAULT_CAMERA.distance) };
    }
    const { yaw, pitch, distance } = this.orbit;
    const direction: Vec3 = [-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)];
    return { eye: vec3.scale(direction, distance), aim: vec3.ZERO };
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
