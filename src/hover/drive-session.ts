/** The driving scene, defined once for the page, the command, the tests and the benchmarks. */
import type { Obstruction } from '../camera/camera-rig.js';
import type { ViewFrame } from '../camera/view-frame.js';
import { cameraObstruction } from '../camera/world-obstruction.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { Vec3 } from '../math/vec3.js';
import { checkChoice, checkKeys, checkObject } from '../physics/checks.js';
import { DEFAULT_STEP_RATE } from '../physics/clock.js';
import { createWorld } from '../physics/create-world.js';
import { InputError } from '../physics/input-error.js';
import { SOLVERS } from '../physics/world.js';
import type { Body, Snapshot, SolverName, World } from '../physics/world.js';
import { addTrack } from '../track/track-bodies.js';
import type { Track } from '../track/track.js';
import type { BoardInput } from './board-input.js';
import { findRejoin, findRestart, isOutOfBounds, isShortCut } from './drive-route.js';
import { checkDriveState, NEW_TALLY } from './drive-state.js';
import type { DriveState } from './drive-state.js';
import { addVehicle, restingHeight, resumeVehicle, VEHICLES } from './drive-vehicle.js';
import type { Vehicle, VehicleKind } from './drive-vehicle.js';
import { DriveWorlds } from './drive-worlds.js';
import type { WorldMaker } from './drive-worlds.js';
import type { HoverBoard } from './hover-board.js';
import { advanceLap, rejoinLap } from './lap-timer.js';
import type { LapTimer } from './lap-timer.js';
import { BALL_FRICTION } from './rolling-ball.js';
import { checkTuning, DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

export type { DriveState } from './drive-state.js';
export { VEHICLES } from './drive-vehicle.js';
export type { VehicleKind } from './drive-vehicle.js';

/** The length of one step, in seconds. */
export const DRIVE_STEP = 1 / DEFAULT_STEP_RATE;
/** Steps between searches of the whole route for a vehicle that has strayed from its part of it. */
const REJOIN_INTERVAL = 30;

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

/** `world`, `body` and `board` are replaced by each switch, respawn, reset, load or new track: read them afresh. */
export class DriveSession {
  /** For `CameraRig.update`: what is fixed in place blocks the camera, and loose things do not. */
  readonly obstruction: Obstruction = (origin, direction, maxDistance) =>
    cameraObstruction(this.active, this.body)(origin, direction, maxDistance);

  private rider: Vehicle;
  private tally = NEW_TALLY;
  private jumps = 0;
  private wantedSolver: SolverName;
  private disposed = false;
  /** The world as it was made, with no bodies. */
  private readonly empty: Snapshot;
  /** The track as it was built, with no vehicle. */
  private untouched: Snapshot;

  static async create(options: DriveOptions): Promise<DriveSession> {
    checkKeys('a drive', options, ['track', 'solver', 'vehicle', 'tuning', 'makeWorld']);
    checkObject('track', options.track);
    const solver = checkChoice('solver', options.solver ?? 'custom', SOLVERS);
    const kind = checkChoice('vehicle', options.vehicle ?? 'board', VEHICLES);
    const tuning = checkTuning(options.tuning ?? {}, DEFAULT_TUNING);
    const worlds = new DriveWorlds(options.makeWorld ?? ((name) => createWorld({ solver: name })));
    try {
      return new DriveSession(options.track, worlds, await worlds.get(solver), kind, tuning);
    } catch (error) {
      worlds.dispose();
      throw error;
    }
  }

  private constructor(
    private currentTrack: Track,
    private readonly worlds: DriveWorlds,
    private active: World,
    kind: VehicleKind,
    private currentTuning: Tuning,
  ) {
    this.wantedSolver = active.solver;
    this.empty = active.snapshot();
    this.untouched = this.layTrack(currentTrack);
    this.rider = this.addAtStart(kind);
  }

  get track(): Track {
    return this.currentTrack;
  }
  get world(): World {
    return this.active;
  }
  get solver(): SolverName {
    return this.active.solver;
  }
  get vehicle(): VehicleKind {
    return this.rider.kind;
  }
  get body(): Body {
    return this.rider.body;
  }
  /** Null while the ball is driven. Tune it through `setTuning`, so that the tuning outlives it. */
  get board(): HoverBoard | null {
    return this.rider.board;
  }
  get tuning(): Tuning {
    return this.currentTuning;
  }
  /** For the ball, `forward` is the steered heading and `up` the smoothed contact normal. */
  get frame(): ViewFrame {
    return this.rider.frame();
  }
  /** In m/s. */
  get speed(): number {
    return vec3.length(this.body.velocity);
  }
  /** Metres from the vehicle's centre to the surface; as far as it looks while it is in the air. */
  get rideHeight(): number {
    return this.rider.height();
  }
  get airborne(): boolean {
    return this.rider.airTime() > 0;
  }
  get steps(): number {
    return this.tally.steps;
  }
  /** Seconds since the last reset. */
  get time(): number {
    return this.tally.steps * DRIVE_STEP;
  }
  /** Metres along the route on this lap; negative behind the line. */
  get lapDistance(): number {
    return this.tally.lap.distance;
  }
  /** Finished laps. One with a short cut does not count. */
  get laps(): number {
    return this.tally.lap.times.length;
  }
  /** Seconds on this lap so far. */
  get lapTime(): number {
    return this.tally.lap.elapsed;
  }
  get lapTimes(): readonly number[] {
    return this.tally.lap.times;
  }
  get bestLap(): number | null {
    return this.laps > 0 ? Math.min(...this.lapTimes) : null;
  }
  /** How many times the board's hull has struck something fixed. Loose props do not count, and nor does the ball. */
  get hullContacts(): number {
    return this.tally.hullContacts;
  }
  get respawns(): number {
    return this.tally.respawns;
  }
  /** Time spent with the vehicle's up below the horizon. */
  get invertedSeconds(): number {
    return this.tally.invertedSteps * DRIVE_STEP;
  }
  /** Changes at each respawn, reset and load. A view that sees it change should snap and not glide. */
  get teleports(): number {
    return this.jumps;
  }

  /** Takes one step of `DRIVE_STEP` seconds. */
  step(input: BoardInput = {}): void {
    this.checkOpen();
    this.rider.update(input, DRIVE_STEP);
    this.active.step(DRIVE_STEP);
    const { frame } = this;
    this.count(frame);
    if (this.rider.lost() || isOutOfBounds(this.track, frame.position)) this.respawn();
  }

  setTuning(changes: Partial<Tuning>): void {
    this.currentTuning = checkTuning(changes, this.currentTuning);
    this.board?.setTuning(this.currentTuning);
  }

  /** Starts again on another track. The solver, the kind of vehicle and the tuning stay. */
  setTrack(track: Track): void {
    this.checkOpen();
    checkObject('track', track);
    const before = this.save();
    this.active.restore(this.empty);
    try {
      this.untouched = this.layTrack(track);
    } catch (error) {
      this.resume(this.active, before);
      throw error;
    }
    this.currentTrack = track;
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

  /** Swaps the vehicle, by default for the other one, keeping its place on the surface and its velocity. */
  switchVehicle(kind: VehicleKind = this.vehicle === 'board' ? 'ball' : 'board'): void {
    this.checkOpen();
    if (checkChoice('vehicle', kind, VEHICLES) === this.vehicle) return;
    const { frame, body } = this;
    const height = restingHeight(kind, this.tuning);
    const reach = height + restingHeight(this.vehicle, this.tuning);
    const below = this.active.raycast(frame.position, vec3.negate(frame.up), reach, { ignore: body });
    const position = below ? vec3.addScaled(below.point, below.normal, height) : frame.position;
    this.replaceVehicle(kind, { ...frame, position });
  }

  /** Puts the vehicle back on the route, at rest, a little before where it last touched a surface. */
  respawn(): void {
    this.checkOpen();
    const { tally } = this;
    const distance = findRestart(this.track.route, tally.safeDistance, this.vehicle === 'ball');
    const { position, forward, up } = this.track.route.at(distance);
    this.replaceVehicle(this.vehicle, this.restingFrame(this.vehicle, position, forward, up));
    this.tally = { ...tally, respawns: tally.respawns + 1, safeDistance: distance, lap: { ...tally.lap, distance } };
    this.jumps++;
  }

  /** Starts again with the track as it was built. The solver, the kind of vehicle and the tuning stay. */
  reset(): void {
    this.checkOpen();
    this.active.restore(this.untouched);
    this.rider = this.addAtStart(this.vehicle);
    this.tally = NEW_TALLY;
    this.jumps++;
  }

  save(): DriveState {
    this.checkOpen();
    const { track, active, rider, tuning, tally } = this;
    return { track: track.name, world: active.snapshot(), vehicle: rider.save(), tuning, tally };
  }

  /** Goes back to a saved moment, tuning included, on the solver now in use. */
  load(state: DriveState): void {
    this.checkOpen();
    checkDriveState(state, this.track);
    this.resume(this.active, state);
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
  }

  private layTrack(track: Track): Snapshot {
    // A pair uses the smaller coefficient, so this gives the ball its grip and leaves the props theirs.
    for (const surface of addTrack(this.active, track).surfaces) surface.setProperties({ friction: BALL_FRICTION });
    return this.active.snapshot();
  }

  private addAtStart(kind: VehicleKind): Vehicle {
    const { position, rotation } = this.track.start;
    const frame = this.restingFrame(kind, position, quat.rotate(rotation, vec3.Z), quat.rotate(rotation, vec3.Y));
    return addVehicle(this.active, kind, frame, this.tuning);
  }

  private restingFrame(kind: VehicleKind, surface: Vec3, forward: Vec3, up: Vec3): ViewFrame {
    return {
      position: vec3.addScaled(surface, up, restingHeight(kind, this.tuning)),
      forward,
      up,
      velocity: vec3.ZERO,
    };
  }

  private replaceVehicle(kind: VehicleKind, frame: ViewFrame): void {
    this.active.removeBody(this.body);
    this.rider = addVehicle(this.active, kind, frame, this.tuning);
  }

  private count(frame: ViewFrame): void {
    const { tally } = this;
    const lap = this.followRoute(frame);
    const touching = this.board !== null && this.touchesTrack();
    const lapEnded = lap.elapsed < tally.lap.elapsed;
    this.tally = {
      steps: tally.steps + 1,
      invertedSteps: tally.invertedSteps + Number(frame.up[1] < 0),
      hullContacts: tally.hullContacts + Number(touching && !tally.touching),
      touching,
      respawns: tally.respawns,
      safeDistance: this.airborne && !lapEnded ? tally.safeDistance : lap.distance,
      lap,
    };
  }

  private followRoute(frame: ViewFrame): LapTimer {
    const { route } = this.track;
    const { lap: before, steps } = this.tally;
    const lap = advanceLap(before, route.locate(frame.position, before.distance), DRIVE_STEP, route.length);
    if (this.airborne || steps % REJOIN_INTERVAL !== 0) return lap;
    const rejoin = findRejoin(route, frame, lap.distance);
    if (rejoin !== null) return rejoinLap(lap, rejoin, route.length);
    return isShortCut(route, frame, lap.distance) ? { ...lap, cut: true } : lap;
  }

  private touchesTrack(): boolean {
    const contacts = this.active.contacts(this.body);
    return contacts.some(({ a, b, trigger }) => !trigger && (a.motion !== 'dynamic' || b.motion !== 'dynamic'));
  }
}
