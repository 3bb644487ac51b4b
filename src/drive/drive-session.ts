/** The driving scene, defined once for the page, the command, the tests and the benchmarks. */
import * as vec3 from '../core/math/vec3.js';
import { checkChoice, checkKeys, checkObject, refuse } from '../core/checks.js';
import { createWorld } from '../physics/create-world.js';
import { InputError } from '../core/input-error.js';
import { SOLVERS } from '../physics/world.js';
import type { Snapshot, SolverName, World } from '../physics/world.js';
import { addTrack } from '../track/track-bodies.js';
import type { Track } from '../track/track.js';
import type { BoardInput } from '../vehicles/board-input.js';
import { boostStep, NO_BOOST } from './boost.js';
import { DRIVE_STEP, DriveReadings } from './drive-readings.js';
import { findRestart, isOutOfBounds } from './laps/route-progress.js';
import { applyMaterials, NEW_SANDBOX, NO_MATERIALS, pullHand, removeStrays, useSandbox } from './sandbox/sandbox.js';
import type { Materials, SandboxAction } from './sandbox/sandbox.js';
import { NEW_TALLY } from './drive-state.js';
import type { DriveState } from './drive-state.js';
import { countStep } from './laps/lap-counter.js';
import {
  addAtStart,
  addVehicle,
  moveVehicle,
  restingFrame,
  restingHeight,
  resumeVehicle,
  VEHICLES,
} from './vehicle.js';
import type { Vehicle, VehicleKind } from './vehicle.js';
import { DriveWorlds } from './drive-worlds.js';
import type { WorldMaker } from './drive-worlds.js';
import { BALL_FRICTION } from '../vehicles/ball/rolling-ball.js';
import { checkTuning, DEFAULT_TUNING } from '../vehicles/board/tuning.js';
import type { Tuning } from '../vehicles/board/tuning.js';

export { DRIVE_STEP } from './drive-readings.js';
export type { DriveState } from './drive-state.js';
export { VEHICLES } from './vehicle.js';
export type { VehicleKind } from './vehicle.js';

/** Steps between searches for dropped bodies that have left for good. */
const STRAY_INTERVAL = 120;
/** In metres. When the vehicle is moved, a view glides over a gap up to this and snaps over a wider one. */
const GLIDE_DISTANCE = 2;

export interface DriveOptions {
  readonly track: Track;
  /** Default `custom`. */
  readonly solver?: SolverName;
  /** Default `board`. */
  readonly vehicle?: VehicleKind;
  readonly tuning?: Partial<Tuning>;
  /** Makes an empty world, at most once for each solver. The session disposes of it. */
  readonly makeWorld?: WorldMaker;
}

/** `world`, `body` and `board` are replaced by each switch, respawn, reset, `goTo` or new track: read them afresh. */
export class DriveSession extends DriveReadings {
  private wantedSolver: SolverName;
  private disposed = false;

  static async create(options: DriveOptions): Promise<DriveSession> {
    checkKeys('a drive', options, ['track', 'solver', 'vehicle', 'tuning', 'makeWorld']);
    checkObject('track', options.track);
    const solver = checkChoice('solver', options.solver ?? 'custom', SOLVERS);
    const kind = checkChoice('vehicle', options.vehicle ?? 'board', VEHICLES);
    const tuning = checkTuning(options.tuning ?? {}, DEFAULT_TUNING);
    const worlds = new DriveWorlds(options.makeWorld ?? ((name) => createWorld({ solver: name })));
    try {
      const { track } = options;
      const world = await worlds.get(solver);
      const empty = world.snapshot();
      const untouched = layTrack(world, track);
      return new DriveSession(track, world, addAtStart(world, track, kind, tuning), tuning, worlds, empty, untouched);
    } catch (error) {
      worlds.dispose();
      throw error;
    }
  }

  private constructor(
    track: Track,
    world: World,
    rider: Vehicle,
    tuning: Tuning,
    private readonly worlds: DriveWorlds,
    /** The world as it was made, with no bodies. */
    private readonly empty: Snapshot,
    /** The track as it was built, with no vehicle. */
    private untouched: Snapshot,
  ) {
    super(track, world, rider, tuning);
    this.wantedSolver = world.solver;
  }

  /** Takes one step of `DRIVE_STEP` seconds. */
  step(input: BoardInput = {}): void {
    this.checkOpen();
    this.rider.update(input, DRIVE_STEP);
    const boost = boostStep(this.tally.boost, this.track.boostPads, this.rider, this.tuning);
    if (boost !== this.tally.boost) this.tally = { ...this.tally, boost };
    pullHand(this.sandbox, this.active, DRIVE_STEP);
    this.active.step(DRIVE_STEP);
    this.tally = countStep(this.tally, this.track.route, this.active, this.rider, DRIVE_STEP);
    if (this.steps % STRAY_INTERVAL === 0) this.currentSandbox = removeStrays(this.sandbox, this.active, this.track);
    if (this.rider.lost() || isOutOfBounds(this.track, this.body.position)) this.respawn();
  }

  /** Drops, drags or clears bodies, or changes gravity or a material. */
  useSandbox(action: SandboxAction): void {
    this.checkOpen();
    this.currentSandbox = useSandbox(this.sandbox, this.active, this.rider.save(), action);
  }

  setTuning(changes: Partial<Tuning>): void {
    this.currentTuning = checkTuning(changes, this.currentTuning);
    this.board?.setTuning(this.currentTuning);
  }

  /** Starts again on another track. The solver, the kind of vehicle, tuning, gravity and materials stay. */
  setTrack(track: Track): void {
    this.checkOpen();
    checkObject('track', track);
    const before = this.save();
    this.active.restore(this.empty);
    try {
      this.untouched = layTrack(this.active, track);
    } catch (error) {
      this.resume(this.active, before);
      throw error;
    }
    this.currentTrack = track;
    this.active.setGravity(before.world.gravity);
    this.reset();
  }

  /** Builds the track on `solver` ahead of time, so that the first switch to it is as quick as the later ones. */
  async prepareSolver(solver: SolverName): Promise<void> {
    this.checkOpen();
    const world = await this.worlds.get(checkChoice('solver', solver, SOLVERS));
    if (this.disposed || world === this.active) return;
    // A solver leaves some of its setting up to its first step and queries, so those are rehearsed too.
    const state = this.save();
    world.restore(state.world);
    const standIn = resumeVehicle(world, state.vehicle);
    standIn.update({}, DRIVE_STEP);
    world.step(DRIVE_STEP);
    world.contacts(standIn.body);
    world.restore(this.untouched);
  }

  /**
   * Carries every body and the controller's memory over, between two steps: before it returns, if that solver's world
   * exists. Otherwise driving goes on while it loads, and on the old one if that fails. The last call wins.
   */
  async switchSolver(solver: SolverName): Promise<void> {
    this.checkOpen();
    this.wantedSolver = checkChoice('solver', solver, SOLVERS);
    const next = this.worlds.ready(solver) ?? (await this.worlds.get(solver));
    if (this.disposed || this.wantedSolver !== solver || next === this.active) return;
    this.resume(next, this.save());
  }

  /** Whether that solver's world exists, so that it can be used with no wait. */
  isReady(solver: SolverName): boolean {
    return this.worlds.ready(solver) !== undefined;
  }

  /**
   * A second drive that shares this one's worlds, and ends with it. It has no place of its own until `copy` or `goTo`
   * gives it one, and the caller keeps the two on different solvers.
   */
  companion(): DriveSession {
    return new DriveSession(this.track, this.active, this.rider, this.tuning, this.worlds, this.empty, this.untouched);
  }

  /** A companion gives up its place and takes the track of `other`, which frees the track that it had. */
  rejoin(other: DriveSession): void {
    this.currentTrack = other.track;
    this.untouched = other.untouched;
    this.active = other.active;
    this.rider = other.rider;
  }

  /** Becomes what `other` is now, track included, on a solver that is ready. */
  copy(other: DriveSession, solver: SolverName): void {
    this.rejoin(other);
    this.goTo(other.save(), solver);
  }

  /** Changes places with a companion. Neither world is touched, so both go on exactly as they would have. */
  trade(other: DriveSession): void {
    [this.active, other.active] = [other.active, this.active];
    [this.rider, other.rider] = [other.rider, this.rider];
    [this.tally, other.tally] = [other.tally, this.tally];
    [this.currentSandbox, other.currentSandbox] = [other.sandbox, this.sandbox];
    [this.wantedSolver, other.wantedSolver] = [this.solver, other.solver];
    if (vec3.distance(this.body.position, other.body.position) <= GLIDE_DISTANCE) return;
    this.jumps++;
    other.jumps++;
  }

  /** Swaps the vehicle, by default for the other one, keeping its place on the surface and its velocity. */
  switchVehicle(kind: VehicleKind = this.vehicle === 'board' ? 'ball' : 'board'): void {
    this.checkOpen();
    if (checkChoice('vehicle', kind, VEHICLES) === this.vehicle) return;
    const { frame, body } = this;
    const height = restingHeight(kind, this.tuning);
    const reach = height + restingHeight(this.vehicle, this.tuning);
    const below = this.active.raycast(frame.position, vec3.negate(frame.up), reach, { ignore: body });
    const position = below ? vec3.addScaled(below.point, below.normal, height) : frame.position;
    this.active.removeBody(body);
    this.rider = addVehicle(this.active, kind, { ...frame, position }, this.tuning);
    applyMaterials(this.active, this.rider.save(), { ...NO_MATERIALS, ball: this.sandbox.materials.ball });
  }

  /** Puts the vehicle back on the route, at rest, a little before where it last touched a surface. */
  respawn(): void {
    this.checkOpen();
    const { tally } = this;
    const distance = findRestart(this.track.route, tally.safeDistance, this.vehicle === 'ball');
    const { position, forward, up } = this.track.route.at(distance);
    const frame = restingFrame(this.vehicle, this.tuning, position, forward, up);
    this.rider = moveVehicle(this.active, this.rider, frame, this.tuning);
    const lap = { ...tally.lap, distance };
    const boost = { ...NO_BOOST, count: tally.boost.count };
    this.tally = { ...tally, respawns: tally.respawns + 1, safeDistance: distance, lap, boost };
    this.jumps++;
  }

  /** Moves the vehicle along its up at once, keeping its velocity: a step for the suspension to answer. */
  lift(height: number): void {
    this.checkOpen();
    const { position, up } = this.frame;
    this.body.setPose(vec3.addScaled(position, up, height), this.body.rotation);
    if (height > GLIDE_DISTANCE) this.jumps++;
  }

  /** Starts again with the track as it was built. The solver, the kind of vehicle, tuning, gravity and materials stay. */
  reset(materials: Materials = this.sandbox.materials): void {
    this.checkOpen();
    this.active.restore({ ...this.untouched, gravity: this.active.gravity });
    this.rider = addAtStart(this.active, this.track, this.vehicle, this.tuning);
    applyMaterials(this.active, this.rider.save(), materials);
    this.currentSandbox = { ...NEW_SANDBOX, materials };
    this.tally = NEW_TALLY;
    this.jumps++;
  }

  save(): DriveState {
    this.checkOpen();
    return { ...this.saveWithoutWorld(), world: this.active.snapshot() };
  }

  /** Copies nothing, so it can be called at every step. */
  saveWithoutWorld(): Omit<DriveState, 'world'> {
    const { track, rider, tuning, tally, sandbox } = this;
    return { track: track.name, vehicle: rider.save(), tuning, tally, sandbox };
  }

  /** Goes back to a moment that a session on this track saved, tuning included, on any solver that is ready. */
  goTo(state: DriveState, solver: SolverName = this.solver): void {
    this.checkOpen();
    this.resume(this.worlds.ready(solver) ?? refuse('solver', 'one that has been prepared', solver), state);
    this.wantedSolver = solver;
    this.jumps++;
  }

  dispose(): void {
    this.disposed = true;
    this.worlds.dispose();
  }

  private checkOpen(): void {
    if (this.disposed) throw new InputError('this drive has been disposed');
  }

  private resume(world: World, state: DriveState): void {
    world.restore(state.world);
    this.rider = resumeVehicle(world, state.vehicle);
    this.active = world;
    this.currentTuning = state.tuning;
    this.tally = state.tally;
    this.currentSandbox = state.sandbox;
  }
}

function layTrack(world: World, track: Track): Snapshot {
  // A pair uses the smaller coefficient, so this gives the ball its grip and leaves the props theirs.
  for (const surface of addTrack(world, track).surfaces) surface.setProperties({ friction: BALL_FRICTION });
  return world.snapshot();
}
