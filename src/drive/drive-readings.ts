/** All that can be read from a drive. `DriveSession` adds the ways to change it. */
import type { Obstruction } from '../camera/camera-rig.js';
import type { ViewFrame } from '../camera/view-frame.js';
import { cameraObstruction } from '../camera/world-obstruction.js';
import * as vec3 from '../core/math/vec3.js';
import { DEFAULT_STEP_RATE } from '../physics/clock.js';
import type { Body, SolverName, World } from '../physics/world.js';
import type { Track } from '../track/track.js';
import { NEW_SANDBOX } from './sandbox/sandbox.js';
import type { Sandbox } from './sandbox/sandbox.js';
import { NEW_TALLY } from './drive-state.js';
import type { Vehicle, VehicleKind } from './vehicle.js';
import type { HoverBoard } from '../vehicles/board/hover-board.js';
import type { Tuning } from '../vehicles/board/tuning.js';

/** The length of one step, in seconds. */
export const DRIVE_STEP = 1 / DEFAULT_STEP_RATE;

export abstract class DriveReadings {
  /** For `CameraRig.update`: what is fixed in place blocks the camera, and loose things do not. */
  readonly obstruction: Obstruction = (origin, direction, maxDistance) =>
    cameraObstruction(this.active, this.body)(origin, direction, maxDistance);

  protected tally = NEW_TALLY;
  protected currentSandbox = NEW_SANDBOX;
  protected jumps = 0;

  protected constructor(
    protected currentTrack: Track,
    protected active: World,
    protected rider: Vehicle,
    protected currentTuning: Tuning,
  ) {}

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
  get sandbox(): Sandbox {
    return this.currentSandbox;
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
  /** How many boost pads have fired. It goes up in the step in which one does. */
  get boosts(): number {
    return this.tally.boost.count;
  }
  /** A boost pad's push is under way. */
  get boosting(): boolean {
    return this.tally.boost.steps > 0;
  }
  /** Time spent with the vehicle's up below the horizon. */
  get invertedSeconds(): number {
    return this.tally.invertedSteps * DRIVE_STEP;
  }
  /** Changes at each respawn, reset and `goTo`. A view that sees it change should snap and not glide. */
  get teleports(): number {
    return this.jumps;
  }
}
