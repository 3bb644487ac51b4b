import type { ViewFrame } from '../camera/view-frame.js';
import * as vec3 from '../core/math/vec3.js';
import type { Body } from '../physics/world.js';
import type { HoverBoard } from '../vehicles/board/hover-board.js';
import type { RiderStats } from './drive-state.js';
import { DRIVE_STEP } from './drive-step.js';
import type { LapFault } from './laps/lap-timer.js';
import type { Vehicle, VehicleKind } from './vehicle.js';

/** All that can be read of one rider. */
export abstract class RiderReadings {
  abstract readonly stats: RiderStats;
  /** Changes at each respawn, reset and `goTo`. A view that sees it change should snap and not glide. */
  abstract readonly teleports: number;
  abstract readonly controller: Vehicle;

  get vehicle(): VehicleKind {
    return this.controller.kind;
  }
  get body(): Body {
    return this.controller.body;
  }
  /** Null while the ball is driven. Tune it through the session, so that the tuning outlives it. */
  get board(): HoverBoard | null {
    return this.controller.board;
  }
  /** For the ball, `forward` is the steered heading and `up` the smoothed contact normal. */
  get frame(): ViewFrame {
    return this.controller.frame();
  }
  /** In m/s. */
  get speed(): number {
    return vec3.length(this.body.velocity);
  }
  /** Metres from the vehicle's centre to the surface; as far as it looks while it is in the air. */
  get rideHeight(): number {
    return this.controller.height();
  }
  get airborne(): boolean {
    return this.controller.airTime() > 0;
  }
  /** Metres along the route on this lap; negative behind the line. */
  get lapDistance(): number {
    return this.stats.lap.distance;
  }
  /** Finished laps. One with a fault does not count. */
  get laps(): number {
    return this.lapTimes.length;
  }
  /** Seconds on this lap so far. */
  get lapTime(): number {
    return this.stats.lap.elapsed;
  }
  get lapTimes(): readonly number[] {
    return this.stats.lap.times;
  }
  /** Why this lap will not count, or null if it will. */
  get lapFault(): LapFault | null {
    return this.stats.lap.fault;
  }
  get bestLap(): number | null {
    return this.laps > 0 ? Math.min(...this.lapTimes) : null;
  }
  /** How many times the board's hull has struck something fixed. Loose bodies do not count, and nor does the ball. */
  get hullContacts(): number {
    return this.stats.hullContacts;
  }
  get respawns(): number {
    return this.stats.respawns;
  }
  /** How many boost pads have fired. It goes up in the step in which one does. */
  get boosts(): number {
    return this.stats.boost.count;
  }
  /** A boost pad's push is under way. */
  get boosting(): boolean {
    return this.stats.boost.steps > 0;
  }
  /** Time spent with the vehicle's up below the horizon. */
  get invertedSeconds(): number {
    return this.stats.invertedSteps * DRIVE_STEP;
  }
}
