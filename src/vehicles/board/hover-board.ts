/** The hover board: four rays, and impulses on one rigid body. The method is set out in docs/board.md. */
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import * as checks from '../../core/checks.js';
import { MAX_STEP } from '../../physics/clock.js';
import { InputError } from '../../core/input-error.js';
import type { Body, BodyState, World } from '../../physics/world.js';
import { checkInput } from '../board-input.js';
import type { BoardInput, Controls } from '../board-input.js';
import { checkMemory, freshMemory } from './board-memory.js';
import type { BoardMemory } from './board-memory.js';
import type { BoardBody, RayWorld } from './board-world.js';
import { fly, hasLanded, landingSight } from './flight.js';
import { HULL } from './hull.js';
import type { StepContext, TargetMotion } from './board-step.js';
import { maxYawRate } from './propulsion.js';
import { castRays, readRay } from './rays.js';
import type { Ray, RayReading } from './rays.js';
import { isLost, LOST_SIGHT, markTrail } from './respawn.js';
import type { Placement, RespawnRule } from './respawn.js';
import { ride } from './riding.js';
import { lag } from './spring.js';
import { estimateSurface, withoutLedges } from './surface.js';
import type { Surface } from './surface.js';
import { checkTuning, DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

export type { BoardInput } from '../board-input.js';
export type { BoardMemory } from './board-memory.js';
export type { RayReading } from './rays.js';

/** The part of a world that a board uses. It calls `addBody` only if it is given no body. */
export type BoardWorld = Pick<World, 'gravity' | 'raycast' | 'addBody'>;

export interface HoverBoardOptions {
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  /** Short for `tuning.rideHeight`. */
  readonly rideHeight?: number;
  /** Short for `tuning.topSpeed`. */
  readonly topSpeed?: number;
  readonly tuning?: Partial<Tuning>;
  /** A dynamic body to drive as it stands, in place of a new hull. */
  readonly body?: Body;
  /** The first value of `HoverBoard.findRespawn`. */
  readonly findRespawn?: RespawnRule;
}

export interface HoverBoard<B extends BoardBody = Body> {
  readonly body: B;
  readonly tuning: Tuning;
  /** Whether the rays hold a surface. */
  readonly attached: boolean;
  /** Metres from the board's centre to the surface at the last update; the rays' length if they see none. */
  readonly rideHeight: number;
  /** In m/s, never negative. */
  readonly speed: number;
  /** Along the nose, in m/s. */
  readonly forwardSpeed: number;
  /** Seconds since the rays lost the surface; 0 while attached. */
  readonly airTime: number;
  /** The last input, with its steering smoothed. */
  readonly controls: Controls;
  /** Front, rear, left, right. */
  readonly rays: readonly RayReading[];
  readonly respawns: number;
  /** Asked when the board is lost. By default it answers with the last safe place. */
  findRespawn: RespawnRule;

  /** Call once before each `world.step(dt)`. */
  update(input: BoardInput, dt: number): void;
  setTuning(changes: Partial<Tuning>): void;
  /** The yaw rate in rad/s that full steering settles at, at `speed`. It is in proportion to the steering. */
  maxYawRate(speed: number): number;
  /** Puts the board's centre at `position`, at rest, and counts a respawn. With no arguments it asks `findRespawn`. */
  respawn(position?: Vec3, rotation?: Quat): void;
  save(): BoardMemory;
  load(memory: BoardMemory): void;
}

/** A board as the rest of Skyroll sees it. */
export interface BoardController<B extends BoardBody = Body> extends HoverBoard<B> {
  /** `update`, for an input and a step that have been checked. */
  control(controls: Controls, dt: number): void;
}

const OPTION_KEYS = ['position', 'rotation', 'velocity', 'rideHeight', 'topSpeed', 'tuning', 'body', 'findRespawn'];
/** In metres. A board that is this much further on than its speed explains has been moved by its owner. */
const TELEPORT_DISTANCE = 2;

function stateOf({ position, rotation, velocity, angularVelocity }: BodyState): BodyState {
  return { position, rotation, velocity, angularVelocity };
}

class Board<B extends BoardBody> implements BoardController<B> {
  /** Replaced whole and never changed in place. */
  private memory: BoardMemory;

  constructor(
    private readonly world: RayWorld,
    readonly body: B,
    tuning: Tuning,
    public findRespawn: RespawnRule,
  ) {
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
    this.control(checkInput(input), checks.checkRange('dt', checks.checkPositive('dt', dt), 0, MAX_STEP));
  }

  control(asked: Controls, dt: number): void {
    const state = stateOf(this.body);
    const last = this.recall(state, dt);
    const { tuning } = last;

    const steer = lerp(last.controls.steer, asked.steer, lag(tuning.steerResponse, dt));
    const rays = castRays(this.world, this.body, state, this.sight(last, state, dt));
    const step: StepContext = { state, rays, controls: { ...asked, steer }, tuning, dt };
    const hits = rays.map((ray) => ray.hit);
    const surface = estimateSurface(last.footing ? withoutLedges(hits, last.footing) : hits, state.position);

    if (surface && (last.placed || last.attached || hasLanded(surface, tuning))) this.stepRiding(step, surface, last);
    else this.stepFlying(step, surface, last);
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

  private sight(last: BoardMemory, state: BodyState, dt: number): number {
    const near = last.tuning.rideHeight + last.tuning.reach;
    if (last.placed || last.attached) return near;
    return near + (last.airTime >= last.tuning.lostTime ? LOST_SIGHT : landingSight(state, dt));
  }

  private stepRiding(step: StepContext, surface: Surface, last: BoardMemory): void {
    const { footing, ...motion } = ride(step, surface, last.footing);
    const trail = markTrail(last.trail, step, surface);
    const holdTime = last.tuning.gapTime;
    this.drive(step, motion, surface, { ...last, attached: true, footing, trail, airTime: 0, holdTime });
  }

  private stepFlying(step: StepContext, surface: Surface | null, last: BoardMemory): void {
    const motion = fly(step, surface, this.world.gravity, last.holdTime);
    const airTime = last.airTime + step.dt;
    const holdTime = Math.max(0, last.holdTime - step.dt);
    this.drive(step, motion, surface, { ...last, attached: false, footing: null, airTime, holdTime });
    if (isLost(step, surface, last.airTime, last.trail, this.world.gravity)) this.respawn();
  }

  /** Gives the body the impulses that bring about `motion`, and remembers the step. */
  private drive(
    { state, rays, controls, dt }: StepContext,
    motion: TargetMotion,
    surface: Surface | null,
    next: BoardMemory,
  ): void {
    const { body } = this;
    const spinChange = quat.unrotate(state.rotation, vec3.sub(motion.angularVelocity, state.angularVelocity));
    body.applyImpulse(vec3.scale(vec3.sub(motion.velocity, state.velocity), body.mass));
    body.applyAngularImpulse(quat.rotate(state.rotation, mat3.apply(body.inertia, spinChange)));
    this.memory = {
      ...next,
      placed: false,
      controls,
      expectedPosition: vec3.addScaled(state.position, motion.velocity, dt),
      rideHeight: heightSeen(surface, rays),
      rays: rays.map((ray, i) => readRay(ray, vec3.scale(motion.rayImpulses[i], body.mass / dt))),
    };
  }

  /** Fills in the readings of a board that has just been put down. */
  private lookAround(): void {
    const state = stateOf(this.body);
    const rays = castRays(this.world, this.body, state, this.sight(this.memory, state, 0));
    const surface = estimateSurface(
      rays.map((ray) => ray.hit),
      state.position,
    );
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

function adopt(body: Body, options: HoverBoardOptions): Body {
  checks.checkObject('body', body);
  checks.checkChoice('body.motion', body.motion, ['dynamic']);
  const stray = (['position', 'rotation', 'velocity'] as const).find((key) => options[key] !== undefined);
  if (stray) throw new InputError(`${stray} cannot be given with body, which is driven as it stands`);
  if (body.gravityScale !== 0) body.setProperties({ gravityScale: 0 });
  return body;
}

function lastSafePlace(safe: Placement): Placement {
  return safe;
}

/** The tuning that the options of a board ask for. */
export function tuningOf({
  rideHeight,
  topSpeed,
  tuning,
}: Pick<HoverBoardOptions, 'rideHeight' | 'topSpeed' | 'tuning'>): Tuning {
  return checkTuning({ rideHeight, topSpeed }, checkTuning(tuning ?? {}, DEFAULT_TUNING));
}

/** The controller alone, on a body of any engine. */
export function controlBoard<B extends BoardBody>(world: RayWorld, body: B, tuning: Tuning): BoardController<B> {
  return new Board(world, body, tuning, lastSafePlace);
}

export function createHoverBoard(world: BoardWorld, options: HoverBoardOptions = {}): HoverBoard {
  return createBoardController(world, options);
}

export function createBoardController(world: BoardWorld, options: HoverBoardOptions = {}): BoardController {
  if (typeof world?.raycast !== 'function') checks.refuse('world', 'what `await createWorld()` returns', world);
  checks.checkKeys('a hover board', options, OPTION_KEYS);
  const { position, rotation, velocity, findRespawn = lastSafePlace } = options;
  const tuning = tuningOf(options);
  if (typeof findRespawn !== 'function') checks.refuse('findRespawn', 'a function', findRespawn);
  const body =
    options.body === undefined
      ? world.addBody({ ...HULL, position: position ?? [0, tuning.rideHeight, 0], rotation, velocity })
      : adopt(options.body, options);
  return new Board(world, body, tuning, findRespawn);
}
