import type { Snapshot } from '../physics/world.js';
import { NO_BOOST } from './boost.js';
import type { PadBoost } from './boost.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { SavedVehicle } from './vehicle.js';
import { NEW_LAP_TIMER } from './laps/lap-timer.js';
import type { LapTimer } from './laps/lap-timer.js';
import type { Tuning } from '../vehicles/board/tuning.js';

/** What has been counted since the last reset. */
export interface DriveTally {
  readonly steps: number;
  readonly invertedSteps: number;
  readonly hullContacts: number;
  /** Whether the hull touched the track in the last step. */
  readonly touching: boolean;
  readonly respawns: number;
  /** The lap's distance when the vehicle was last on a surface. */
  readonly safeDistance: number;
  readonly lap: LapTimer;
  readonly boost: PadBoost;
}

/** A whole session at one moment, as plain data. Any session on the same track can go to it, on either solver. */
export interface DriveState {
  readonly track: string;
  readonly world: Snapshot;
  readonly vehicle: SavedVehicle;
  readonly tuning: Tuning;
  readonly tally: DriveTally;
  readonly sandbox: Sandbox;
}

export const NEW_TALLY: DriveTally = {
  steps: 0,
  invertedSteps: 0,
  hullContacts: 0,
  touching: false,
  respawns: 0,
  safeDistance: 0,
  lap: NEW_LAP_TIMER,
  boost: NO_BOOST,
};
