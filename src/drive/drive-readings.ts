/** All that can be read from a drive. `DriveSession` adds the ways to change it. */
import type { Obstruction } from '../camera/camera-rig.js';
import { cameraObstruction } from '../camera/world-obstruction.js';
import type { SolverName, World } from '../physics/world.js';
import type { Track } from '../track/track.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import type { RiderStats } from './drive-state.js';
import { DRIVE_STEP } from './drive-step.js';
import type { RaceSetup } from './race/race-setup.js';
import { RiderReadings } from './rider-readings.js';
import type { Rider } from './rider.js';
import { NEW_SANDBOX } from './sandbox/sandbox.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { Vehicle } from './vehicle.js';

/** What it reads of a rider, it reads of the first. Outside a race that is the only one. */
export abstract class DriveReadings extends RiderReadings {
  /** For `CameraRig.update`: what is fixed in place blocks the camera, and loose things do not. */
  readonly obstruction: Obstruction = (origin, direction, maxDistance) =>
    cameraObstruction(this.active, this.body)(origin, direction, maxDistance);

  protected currentRiders: Rider[] = [];
  protected currentRace: RaceSetup | null = null;
  protected currentSandbox = NEW_SANDBOX;
  protected stepCount = 0;

  protected constructor(
    protected currentTrack: Track,
    protected active: World,
    protected currentTuning: Tuning,
  ) {
    super();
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
  /** The people first, and then their rivals. */
  get riders(): readonly RiderReadings[] {
    return this.currentRiders;
  }
  get race(): RaceSetup | null {
    return this.currentRace;
  }
  get sandbox(): Sandbox {
    return this.currentSandbox;
  }
  /** Every board has the same. */
  get tuning(): Tuning {
    return this.currentTuning;
  }
  get steps(): number {
    return this.stepCount;
  }
  /** Seconds since the last reset. */
  get time(): number {
    return this.stepCount * DRIVE_STEP;
  }
  get controller(): Vehicle {
    return this.currentRiders[0].controller;
  }
  get stats(): RiderStats {
    return this.currentRiders[0].stats;
  }
  get teleports(): number {
    return this.currentRiders[0].teleports;
  }
}
