/** The driving scene, defined once for the page, the command, the tests and the benchmarks. */
import { checkChoice, checkKeys, checkObject, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { SOLVERS } from '../physics/world.js';
import type { Body, Snapshot, SolverName, World } from '../physics/world.js';
import { addTrack, moveProps } from '../track/track-bodies.js';
import type { Track } from '../track/track.js';
import { BALL_FRICTION } from '../vehicles/ball/rolling-ball.js';
import { checkInput } from '../vehicles/board-input.js';
import type { BoardInput, Controls } from '../vehicles/board-input.js';
import { checkTuning, DEFAULT_TUNING } from '../vehicles/board/tuning.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import { DriveReadings } from './drive-readings.js';
import { NEW_STATS } from './drive-state.js';
import type { DriveState, RespawnCause, RiderStats } from './drive-state.js';
import { DRIVE_STEP } from './drive-step.js';
import { DriveWorlds } from './drive-worlds.js';
import type { WorldMaker } from './drive-worlds.js';
import { judgeRider } from './laps/judge-rider.js';
import { lineUp, raceControls } from './race/race-rules.js';
import type { RaceSetup } from './race/race-setup.js';
import { Rider } from './rider.js';
import { applyMaterials, NEW_SANDBOX, NO_MATERIALS, pullGrabbed, removeStrays, useSandbox } from './sandbox/sandbox.js';
import type { Materials, SandboxAction } from './sandbox/sandbox.js';
import { addAtStart, resumeVehicle, VEHICLES } from './vehicle.js';
import type { SavedVehicle, Vehicle, VehicleKind } from './vehicle.js';

export type { DriveState } from './drive-state.js';
export { DRIVE_STEP } from './drive-step.js';
export { VEHICLES } from './vehicle.js';
export type { VehicleKind } from './vehicle.js';

/** Of a track's first body, as it is built in an empty world. */
const FIRST_ID = 1;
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
      const session = new DriveSession(track, world, tuning, worlds, empty, untouched);
      session.setRiders([addAtStart(world, track, kind, tuning)], [NEW_STATS]);
      return session;
    } catch (error) {
      worlds.dispose();
      throw error;
    }
  }

  private constructor(
    track: Track,
    world: World,
    tuning: Tuning,
    private readonly worlds: DriveWorlds,
    /** The world as it was made, with no bodies. */
    private readonly empty: Snapshot,
    /** The track as it was built, with no vehicle. */
    private untouched: Snapshot,
  ) {
    super(track, world, tuning);
    this.wantedSolver = world.solver;
  }

  /** Takes one step of `DRIVE_STEP` seconds, with an input for the first rider. */
  step(input: BoardInput = {}): void {
    this.advance([checkInput(input)]);
  }

  /** `step` with checked inputs, one for each person. */
  advance(inputs: readonly Controls[]): void {
    this.checkOpen();
    const { track, tuning, race, world, currentRiders: riders } = this;
    const controls = race ? raceControls(this, race, inputs) : inputs;
    riders.forEach((rider, i) => rider.drive(controls[i], track, tuning));
    moveProps(track, (index) => world.getBody(FIRST_ID + track.surfaces.length + index), this.time, DRIVE_STEP);
    pullGrabbed(this.sandbox, world, DRIVE_STEP);
    world.step(DRIVE_STEP);
    this.stepCount++;
    if (this.steps % STRAY_INTERVAL === 0) this.currentSandbox = removeStrays(this.sandbox, world, track);
    riders.forEach((rider, i) => {
      const verdict = judgeRider(this, i);
      rider.count(world, verdict);
      if (verdict.respawn) this.respawn(i, verdict.respawn);
    });
  }

  /** Whether the body is one of the track's `surfaces`. */
  isSurface({ id }: Body): boolean {
    return id < FIRST_ID + this.track.surfaces.length;
  }

  /** Drops, drags or clears bodies, or changes gravity or a material. */
  useSandbox(action: SandboxAction): void {
    this.checkOpen();
    this.currentSandbox = useSandbox(this.sandbox, this.active, this.vehicles, action);
  }

  setTuning(changes: Partial<Tuning>): void {
    this.currentTuning = checkTuning(changes, this.currentTuning);
    for (const { board } of this.riders) board?.setTuning(this.currentTuning);
  }

  /** Starts again on another track. The solver, the race or kind of vehicle, tuning, gravity and materials stay. */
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
    const vehicle = resumeVehicle(world, state.vehicles[0]);
    vehicle.update(checkInput({}), DRIVE_STEP);
    world.step(DRIVE_STEP);
    world.contacts(vehicle.body);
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
  createTwin(): DriveSession {
    const other = new DriveSession(this.track, this.active, this.tuning, this.worlds, this.empty, this.untouched);
    other.rejoin(this);
    return other;
  }

  /** A twin gives up its place and takes the track of `other`, which frees the track that it had. */
  rejoin(other: DriveSession): void {
    this.currentTrack = other.track;
    this.untouched = other.untouched;
    this.active = other.active;
    this.setRiders([other.controller], [NEW_STATS]);
  }

  /** Becomes what `other` is now, track included, on a solver that is ready. */
  copy(other: DriveSession, solver: SolverName): void {
    this.rejoin(other);
    this.goTo(other.save(), solver);
  }

  /** Changes places with a twin. Neither world is touched, so both go on exactly as they would have. */
  swapWith(other: DriveSession): void {
    [this.active, other.active] = [other.active, this.active];
    [this.currentSandbox, other.currentSandbox] = [other.sandbox, this.sandbox];
    [this.wantedSolver, other.wantedSolver] = [this.solver, other.solver];
    this.currentRiders.forEach((own, i) => {
      const theirs = other.currentRiders[i];
      [own.controller, theirs.controller] = [theirs.controller, own.controller];
      [own.stats, theirs.stats] = [theirs.stats, own.stats];
      if (vec3.distance(own.body.position, theirs.body.position) <= GLIDE_DISTANCE) return;
      own.teleports++;
      theirs.teleports++;
    });
  }

  /** Swaps the vehicle, by default for the other one, keeping its place on the surface and its velocity. */
  switchVehicle(kind: VehicleKind = this.vehicle === 'board' ? 'ball' : 'board'): void {
    this.checkOpen();
    if (checkChoice('vehicle', kind, VEHICLES) === this.vehicle) return;
    this.currentRiders[0].switchVehicle(this.active, kind, this.tuning);
    applyMaterials(this.active, this.vehicles, { ...NO_MATERIALS, ball: this.sandbox.materials.ball });
  }

  /** Puts a rider back on the route, at rest, a little before where it last touched a surface. */
  respawn(index = 0, cause: RespawnCause = 'asked'): void {
    this.checkOpen();
    const others = this.riders.filter((_, i) => i !== index).map(({ body }) => body.position);
    this.currentRiders[index].respawn(this.active, this.track.route, this.tuning, others, cause);
  }

  /** Moves the vehicle along its up at once, keeping its velocity: a step for the suspension to answer. */
  lift(height: number): void {
    this.checkOpen();
    const { position, up } = this.frame;
    this.body.setPose(vec3.addScaled(position, up, height), this.body.rotation);
    if (height > GLIDE_DISTANCE) this.currentRiders[0].teleports++;
  }

  /** Starts again with the track as it was built. The solver, the kind of vehicle, tuning and gravity stay. */
  reset(materials: Materials = this.sandbox.materials, race: RaceSetup | null = this.race): void {
    this.checkOpen();
    const { world, track, tuning, vehicle } = this;
    world.restore({ ...this.untouched, gravity: world.gravity });
    const { vehicles, stats } = race
      ? lineUp(world, track, tuning, race)
      : { vehicles: [addAtStart(world, track, vehicle, tuning)], stats: [NEW_STATS] };
    this.setRiders(vehicles, stats);
    applyMaterials(world, this.vehicles, materials);
    this.currentSandbox = { ...NEW_SANDBOX, materials };
    this.currentRace = race;
    this.stepCount = 0;
    for (const rider of this.currentRiders) rider.teleports++;
  }

  save(): DriveState {
    this.checkOpen();
    return { ...this.saveWithoutWorld(), world: this.active.snapshot() };
  }

  /** Copies nothing, so it can be called at every step. */
  saveWithoutWorld(): Omit<DriveState, 'world'> {
    const { track, steps, race, vehicles, riders, tuning, sandbox } = this;
    return { track: track.name, steps, race, vehicles, stats: riders.map(({ stats }) => stats), tuning, sandbox };
  }

  /** Goes back to a moment that a session on this track saved, tuning included, on any solver that is ready. */
  goTo(state: DriveState, solver: SolverName = this.solver): void {
    this.checkOpen();
    this.resume(this.worlds.ready(solver) ?? refuse('solver', 'one that has been prepared', solver), state);
    this.wantedSolver = solver;
    for (const rider of this.currentRiders) rider.teleports++;
  }

  dispose(): void {
    this.disposed = true;
    this.worlds.dispose();
  }

  private get vehicles(): SavedVehicle[] {
    return this.riders.map(({ controller }) => controller.save());
  }

  /** Keeps the `Rider` objects that there are, as views follow them. */
  private setRiders(vehicles: readonly Vehicle[], stats: readonly RiderStats[]): void {
    this.currentRiders = vehicles.map((controller, i) =>
      Object.assign(this.currentRiders.at(i) ?? new Rider(controller), { controller, stats: stats[i] }),
    );
  }

  private checkOpen(): void {
    if (this.disposed) throw new InputError('this drive has been disposed');
  }

  private resume(world: World, state: DriveState): void {
    world.restore(state.world);
    this.setRiders(
      state.vehicles.map((saved) => resumeVehicle(world, saved)),
      state.stats,
    );
    this.active = world;
    this.currentTuning = state.tuning;
    this.stepCount = state.steps;
    this.currentRace = state.race;
    this.currentSandbox = state.sandbox;
  }
}

function layTrack(world: World, track: Track): Snapshot {
  // A pair uses the smaller coefficient, so this gives the ball its grip and leaves the props theirs.
  for (const surface of addTrack(world, track).surfaces) surface.setProperties({ friction: BALL_FRICTION });
  return world.snapshot();
}
