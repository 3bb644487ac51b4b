/**
 * A steerable ball. It is driven by torque alone, so it goes only where friction takes it, under the world's gravity.
 * A solid ball that rolls on a surface with normal n gains the acceleration a from the torque (7/5) m r (n × a).
 */
import type { ViewFrame } from '../../camera/view-frame.js';
import { atan2 } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, World } from '../../physics/world.js';
import { checkInput } from '../board-input.js';
import type { BoardInput, Controls } from '../board-input.js';

/** In metres. */
export const BALL_RADIUS = 0.5;
/** What full throttle holds, in m/s. */
export const BALL_TOP_SPEED = 45;
/** Soft rubber: enough to carry the motor's full pull on level road without slipping. */
export const BALL_FRICTION = 1.6;
/** In kilograms: enough to scatter props. */
const MASS = 80;
const REVERSE_SHARE = 0.35;
const BOOST_FACTOR = 1.3;
/** The most that the motor asks of friction, in m/s²: along the heading, and across it. */
const ACCELERATION = 14;
const CORNERING = 24;
/** Per second: how quickly speed is brought to the throttle's, decays with none, and loses its sideways part. */
const SPEED_GAIN = 3;
const COAST_DRAG = 0.12;
const GRIP = 6;
const DRIFT_GRIP = 1;
/** Traction control, per second. Without it a ball in the air or on ice would spin up without limit. */
const SLIP_DAMPING = 25;
/**
 * In m/s at the rim: slip that traction control lets be. A solver may end a step with some while the ball grips, as Havok
 * does with up to 0.3 m/s, and to answer that would add to the motor.
 */
const FREE_SLIP = 0.5;
/** Per second. Spin about the normal does nothing until the surface tilts, and then throws the ball sideways. */
const TWIST_DAMPING = 6;

/** The heading's turn under full steering, in rad/s: at rest, and from `FAST` m/s up. */
const SLOW_TURN = 2.4;
const FAST_TURN = 1.1;
const FAST = 25;
/** Per second. The heading is drawn to the line of travel, so that it cannot run away from a ball that lacks grip. */
const HEADING_PULL = 2.5;
/** In m/s. Below the first the line of travel means little, and the ball can be aimed freely. */
const PULL_SPEEDS = [1, 8] as const;
/** In metres under the ball. Within this it counts as on the surface, so that a skip over a seam changes nothing. */
const SURFACE_REACH = 0.6;
/** Per second: how quickly up follows the surface's facets, and returns to the sky's in flight. */
const NORMAL_RESPONSE = 24;
const FLIGHT_RESPONSE = 2.5;
/** Seconds in the air after which a ball with nothing under it is lost. */
const LOST_TIME = 3;

/** All of the controller's state, as plain data. */
export interface BallMemory {
  /** The steered direction, at right angles to `up`. */
  readonly heading: Vec3;
  /** The contact normal, smoothed. */
  readonly up: Vec3;
  /** From the centre to the surface, in metres; as far as the ball looks while it is in the air. */
  readonly height: number;
  /** Seconds since it left the surface. */
  readonly airTime: number;
}

/** Adds a ball that already rolls at the frame's velocity. */
export function addBallBody(world: World, { position, forward, up, velocity }: ViewFrame): Body {
  return world.addBody({
    name: 'ball',
    shape: { type: 'sphere', radius: BALL_RADIUS },
    mass: MASS,
    friction: BALL_FRICTION,
    canSleep: false,
    position,
    rotation: quat.facing(forward, up),
    velocity,
    angularVelocity: vec3.scale(vec3.cross(up, velocity), 1 / BALL_RADIUS),
  });
}

export function newBallMemory(heading: Vec3, up: Vec3): BallMemory {
  return { heading, up, height: BALL_RADIUS, airTime: 0 };
}

export class RollingBall {
  constructor(
    private readonly world: World,
    readonly body: Body,
    public memory: BallMemory,
  ) {}

  get lost(): boolean {
    if (this.memory.airTime < LOST_TIME) return false;
    const down = vec3.normalize(this.world.gravity, vec3.negate(this.memory.up));
    return this.world.raycast(this.body.position, down, Infinity, { ignore: this.body }) === null;
  }

  /** Call once before each `world.step(dt)`. */
  update(input: BoardInput, dt: number): void {
    this.control(checkInput(input), dt);
  }

  /** `update`, for an input that has been checked. */
  control(controls: Controls, dt: number): void {
    const normal = this.senseSurface(dt);
    this.steer(controls.steer, dt);
    this.drive(controls, normal, dt);
  }

  /** Turns up toward the surface's normal, carrying the heading along, and returns the normal to roll on. */
  private senseSurface(dt: number): Vec3 {
    const { up, heading, airTime } = this.memory;
    const reach = BALL_RADIUS + SURFACE_REACH;
    const hit = this.world.raycast(this.body.position, vec3.negate(up), reach, { ignore: this.body });
    const goal = hit?.normal ?? vec3.normalize(vec3.negate(this.world.gravity), up);
    const share = Math.min(1, (hit ? NORMAL_RESPONSE : FLIGHT_RESPONSE) * dt);
    const turn = quat.slerp(quat.IDENTITY, quat.between(up, goal), share);
    this.memory = {
      up: vec3.normalize(quat.rotate(turn, up)),
      heading: quat.rotate(turn, heading),
      height: hit ? hit.distance * vec3.dot(up, hit.normal) : reach,
      airTime: hit ? 0 : airTime + dt,
    };
    return hit?.normal ?? this.memory.up;
  }

  private steer(steer: number, dt: number): void {
    const { up, heading } = this.memory;
    const travel = vec3.reject(this.body.velocity, up);
    const speed = vec3.length(travel);
    const along = vec3.dot(travel, heading);
    const leftward = vec3.dot(travel, vec3.cross(up, heading));
    // The line of travel has two ends. Taking the nearer lets the ball reverse without the view swinging round.
    const offLine = atan2(along < 0 ? -leftward : leftward, Math.abs(along));
    const turnRate = lerp(SLOW_TURN, FAST_TURN, smoothstep(0, FAST, speed));
    const yawRate = HEADING_PULL * smoothstep(...PULL_SPEEDS, speed) * offLine - steer * turnRate;
    const turned = quat.rotate(quat.fromAxisAngle(up, yawRate * dt), heading);
    this.memory = { ...this.memory, heading: vec3.normalize(vec3.reject(turned, up)) };
  }

  private drive(controls: Controls, normal: Vec3, dt: number): void {
    const { body } = this;
    const forward = vec3.normalize(vec3.reject(this.memory.heading, normal));
    const left = vec3.cross(normal, forward);
    const travel = vec3.reject(body.velocity, normal);
    const grip = lerp(GRIP, DRIFT_GRIP, controls.drift);
    const sideways = clamp(-grip * vec3.dot(travel, left), -CORNERING, CORNERING);
    const ahead = motorAcceleration(controls, vec3.dot(travel, forward));
    const acceleration = vec3.addScaled(vec3.scale(forward, ahead), left, sideways);

    const spin = body.angularVelocity;
    const twist = vec3.scale(normal, vec3.dot(spin, normal));
    const slip = vec3.addScaled(vec3.sub(spin, twist), vec3.cross(normal, travel), -1 / BALL_RADIUS);
    const inertia = body.inertia[0];
    const motor = vec3.scale(vec3.cross(normal, acceleration), inertia / BALL_RADIUS + body.mass * BALL_RADIUS);
    const skid = vec3.scale(vec3.normalize(slip), Math.max(0, vec3.length(slip) - FREE_SLIP / BALL_RADIUS));
    const damping = vec3.addScaled(vec3.scale(skid, SLIP_DAMPING), twist, TWIST_DAMPING);
    body.applyAngularImpulse(vec3.scale(vec3.addScaled(motor, damping, -inertia), dt));
  }
}

/** What the motor asks for along the heading, in m/s². As on the board, the throttle names a speed to hold. */
function motorAcceleration({ throttle, brake, boost }: Controls, speed: number): number {
  const limit = (value: number): number => clamp(value, -ACCELERATION, ACCELERATION);
  const share = lerp(throttle < 0 ? throttle * REVERSE_SHARE : throttle, BOOST_FACTOR, boost);
  const driven = share === 0 ? -COAST_DRAG * speed : limit(SPEED_GAIN * (share * BALL_TOP_SPEED - speed));
  return lerp(driven, limit(-GRIP * speed), brake);
}
