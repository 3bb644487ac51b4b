/** The controller of a board, on a body of any engine: sense the surface, ride or fly, and give the impulses. */
import * as checks from '../../core/checks.js';
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { MAX_STEP } from '../../physics/clock.js';
import type { BodyState } from '../../physics/world.js';
import { checkInput } from '../board-input.js';
import type { BoardInput, Controls } from '../board-input.js';
import type { BoardController } from './board-contract.js';
import { checkMemory, freshMemory } from './board-memory.js';
import type { BoardMemory } from './board-memory.js';
import type { Sensing, TargetMotion } from './board-step.js';
import type { BoardBody, RayWorld } from './board-world.js';
import { fly, hasLanded, landingSight } from './flight.js';
import { GroundProbe, markAsHull } from './ground-probe.js';
import { recoveryYawRate } from './knock.js';
import { isRising, JUMP_PULL, takeOff } from './launch.js';
import { meanSpin, observePrecession, precessionFor } from './precession.js';
import { maxYawRate } from './propulsion.js';
import { castRays, floorHits, readRay } from './rays.js';
import type { Ray, RayReading } from './rays.js';
import { applyReaction } from './reaction.js';
import { isLost, LOST_SIGHT, markTrail } from './respawn.js';
import type { RespawnRule } from './respawn.js';
import { ride } from './riding.js';
import { senseSurface } from './sensing.js';
import { lag } from './spring.js';
import { estimateSurface, LEDGE_DEPTH } from './surface.js';
import type { Surface } from './surface.js';
import { checkTuning } from './tuning.js';
import type { Tuning } from './tuning.js';

/** In metres. A board that is this much further on than its speed explains has been moved by its owner. */
const TELEPORT_DISTANCE = 2;

export function checkStep(dt: number): number {
  return checks.checkRange('dt', checks.checkPositive('dt', dt), 0, MAX_STEP);
}

function stateOf({ position, rotation, velocity, angularVelocity }: BodyState): BodyState {
  return { position, rotation, velocity, angularVelocity };
}

export class Controller<B extends BoardBody> implements BoardController<B> {
  /** Replaced whole and never changed in place. */
  private memory: BoardMemory;

  constructor(
    private readonly world: RayWorld,
    readonly body: B,
    readonly hullSize: Vec3,
    tuning: Tuning,
    public findRespawn: RespawnRule,
  ) {
    markAsHull(body);
    this.memory = freshMemory(tuning, stateOf(body), 0);
    this.lookAround();
  }

  get tuning(): Tuning {
    return this.memory.tuning;
  }
  get attached(): boolean {
    return this.memory.attached;
  }
  get rideHeight(): number {
    return this.memory.rideHeight;
  }
  get speed(): number {
    return vec3.length(this.body.velocity);
  }
  get forwardSpeed(): number {
    return vec3.dot(this.body.velocity, quat.rotate(this.body.rotation, vec3.Z));
  }
  get airTime(): number {
    return this.memory.airTime;
  }
  get controls(): Controls {
    return this.memory.controls;
  }
  get rays(): readonly RayReading[] {
    return this.memory.rays;
  }
  get respawns(): number {
    return this.memory.respawns;
  }

  update(input: BoardInput, dt: number): void {
    this.control(checkInput(input), checkStep(dt));
  }

  control(asked: Controls, dt: number): void {
    const actual = stateOf(this.body);
    const precession = observePrecession(this.memory.precession, actual.angularVelocity);
    const state = { ...actual, angularVelocity: meanSpin(precession, actual.angularVelocity) };
    const recalled = { ...this.recall(state, dt), precession };
    const controls = {
      ...asked,
      steer: lerp(recalled.controls.steer, asked.steer, lag(recalled.tuning.steerResponse, dt)),
    };
    const { memory: last, impulse } = takeOff(recalled, state, controls, this.world.gravity);
    const step = this.look(last, state, controls, dt);
    const riding = last.placed || last.attached;
    const surface = senseSurface(step, last.footing, riding);

    const rising = last.rising && isRising(step, surface, impulse);
    if (surface && (riding || (!rising && hasLanded(surface, last.tuning)))) this.stepRiding(step, surface, last);
    else this.stepFlying(step, surface, { ...last, rising }, impulse);
  }

  setTuning(changes: Partial<Tuning>): void {
    this.memory = { ...this.memory, tuning: checkTuning(changes, this.tuning) };
  }

  maxYawRate(speed: number): number {
    return maxYawRate(this.tuning, checks.checkFinite('speed', speed));
  }

  respawn(position?: Vec3, rotation?: Quat): void {
    const { safe } = this.memory.trail;
    const place = position === undefined ? this.findRespawn(safe) : { position, rotation: quat.IDENTITY };
    if (!place) return;
    this.body.setPose(place.position, rotation ?? place.rotation);
    this.body.setVelocity(vec3.ZERO);
    this.body.setAngularVelocity(vec3.ZERO);
    this.memory = freshMemory(this.tuning, stateOf(this.body), this.respawns + 1);
    this.lookAround();
  }

  save(): BoardMemory {
    return this.memory;
  }

  load(memory: BoardMemory): void {
    this.memory = checkMemory(memory);
  }

  /** The memory, less what it knew of the surface if the body has been moved since. */
  private recall(state: BodyState, dt: number): BoardMemory {
    const moved = vec3.distance(state.position, this.memory.expectedPosition);
    const teleported = moved > TELEPORT_DISTANCE + vec3.length(state.velocity) * dt;
    return teleported ? { ...this.memory, placed: true, footing: null, airTime: 0, holdTime: 0 } : this.memory;
  }

  /** Casts the four rays. In flight they look far enough ahead to land. */
  private look(last: BoardMemory, state: BodyState, controls: Controls, dt: number): Sensing {
    const { body, hullSize } = this;
    const { tuning } = last;
    let sight = tuning.rideHeight + tuning.reach;
    if (!last.placed && !last.attached) sight += last.airTime >= tuning.lostTime ? LOST_SIGHT : landingSight(state, dt);
    const probe = new GroundProbe(this.world, body, hullSize, last.platforms);
    const rays = castRays(probe, state, hullSize, sight, tuning.rideHeight + LEDGE_DEPTH);
    const velocity = vec3.sub(state.velocity, last.footing?.groundVelocity ?? vec3.ZERO);
    return { state, rays, controls, tuning, mass: body.mass, dt, probe, hullSize, velocity };
  }

  private stepRiding(step: Sensing, surface: Surface, last: BoardMemory): void {
    const { state, mass, dt } = step;
    const motion = ride(step, surface, last.footing, recoveryYawRate(step, last));
    const push = vec3.scale(vec3.sub(motion.velocity, state.velocity), mass);
    applyReaction(surface.supports, push, vec3.scale(this.world.gravity, mass * dt), mass);
    const trail = markTrail(last.trail, step, surface);
    this.drive(step, motion, surface, {
      ...last,
      attached: true,
      rising: false,
      jumping: false,
      airTime: 0,
      holdTime: last.tuning.gapTime,
      footing: motion.footing,
      trail,
    });
  }

  /** `jump` is the change of velocity with which it leaves the surface in this step. */
  private stepFlying(step: Sensing, surface: Surface | null, last: BoardMemory, jump: Vec3): void {
    const { state, mass, dt } = step;
    const tuning = last.jumping ? { ...step.tuning, gapPull: JUMP_PULL } : step.tuning;
    const leaving = { ...step, tuning, state: { ...state, velocity: vec3.add(state.velocity, jump) } };
    const motion = fly(leaving, surface, this.world.gravity, last.holdTime);
    if (surface)
      applyReaction(surface.supports, vec3.scale(motion.rayImpulses.reduce(vec3.add, jump), mass), vec3.ZERO, mass);
    const airTime = last.airTime + dt;
    const holdTime = Math.max(0, last.holdTime - dt);
    this.drive(step, motion, surface, { ...last, attached: false, footing: null, airTime, holdTime });
    if (isLost(step, surface, last.airTime, last.trail, this.world.gravity)) this.respawn();
  }

  /** Gives the body the impulses that bring about `motion`, and remembers the step. */
  private drive(step: Sensing, motion: TargetMotion, surface: Surface | null, next: BoardMemory): void {
    const { state, rays, controls, probe, mass, dt } = step;
    const { body } = this;
    const { inertia } = body;
    const precession = precessionFor(motion.angularVelocity, state.rotation, inertia, next.precession.share, dt);
    const spinChange = quat.unrotate(state.rotation, vec3.sub(precession.spin, body.angularVelocity));
    body.applyImpulse(vec3.scale(vec3.sub(motion.velocity, state.velocity), mass));
    body.applyAngularImpulse(quat.rotate(state.rotation, mat3.apply(inertia, spinChange)));
    this.memory = {
      ...next,
      placed: false,
      controls,
      expectedPosition: vec3.addScaled(state.position, motion.velocity, dt),
      expectedVelocity: motion.velocity,
      precession,
      platforms: probe.platforms,
      rideHeight: heightSeen(surface, rays),
      rays: rays.map((ray, i) => readRay(ray, vec3.scale(motion.rayImpulses[i], mass / dt))),
    };
  }

  /** Fills in the readings of a board that has just been put down. */
  private lookAround(): void {
    const { state, rays } = this.look(this.memory, stateOf(this.body), this.controls, 0);
    const surface = estimateSurface(floorHits(rays), state.position);
    this.memory = {
      ...this.memory,
      attached: surface !== null,
      rideHeight: heightSeen(surface, rays),
      rays: rays.map((ray) => readRay(ray, vec3.ZERO)),
    };
  }
}

function heightSeen(surface: Surface | null, rays: readonly Ray[]): number {
  return surface?.height ?? rays[0].length;
}
