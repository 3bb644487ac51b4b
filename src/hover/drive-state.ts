import { checkChoice, checkFinite, checkNonNegative, checkObject, refuse } from '../physics/checks.js';
import { checkSnapshot } from '../physics/snapshots.js';
import type { Snapshot } from '../physics/world.js';
import type { Track } from '../track/track.js';
import { NO_BOOST } from './drive-boost.js';
import type { PadBoost } from './drive-boost.js';
import type { Sandbox } from './drive-sandbox.js';
import { VEHICLES } from './drive-vehicle.js';
import type { SavedVehicle } from './drive-vehicle.js';
import { NEW_LAP_TIMER } from './lap-timer.js';
import type { LapTimer } from './lap-timer.js';
import { checkTuning, DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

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

/** A whole session at one moment, as plain data. Any session on the same track can load it, on either solver. */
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

/** Refuses what is not a state of this track, before any of it is applied. A file needs a schema of its own as well. */
export function checkDriveState(state: DriveState, track: Track): void {
  checkObject('state', state);
  checkChoice('state.track', state.track, [track.name]);
  checkSnapshot(state.world);
  checkTuning(state.tuning, DEFAULT_TUNING);
  const { vehicle, tally } = state;
  checkObject('state.vehicle', vehicle);
  checkChoice('state.vehicle.kind', vehicle.kind, VEHICLES);
  checkObject('state.vehicle.memory', vehicle.memory);
  if (!state.world.bodies.some(({ definition }) => definition.id === vehicle.id && definition.motion === 'dynamic')) {
    refuse('state.vehicle.id', 'the id of a dynamic body', vehicle.id);
  }
  checkObject('state.sandbox', state.sandbox);
  checkObject('state.sandbox.materials', state.sandbox.materials);
  if (!Array.isArray(state.sandbox.dropped)) refuse('state.sandbox.dropped', 'a list', state.sandbox.dropped);
  checkObject('state.tally', tally);
  checkNonNegative('state.tally.steps', tally.steps);
  checkObject('state.tally.boost', tally.boost);
  checkNonNegative('state.tally.boost.steps', tally.boost.steps);
  checkObject('state.tally.lap', tally.lap);
  checkFinite('state.tally.lap.distance', tally.lap.distance);
}
