import type { Snapshot } from '../physics/world.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import { NO_BOOST } from './boost.js';
import type { PadBoost } from './boost.js';
import { NEW_LAP_COUNTER } from './laps/lap-counter.js';
import type { LapCounter } from './laps/lap-counter.js';
import { NEW_RACE_PROGRESS } from './race/race-progress.js';
import type { RaceProgress } from './race/race-progress.js';
import type { RaceSetup } from './race/race-setup.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { SavedVehicle } from './vehicle.js';

/** `lost` is a fall. Only a race puts back a rider who has `strayed` from the route, or a rival that has `stalled`. */
export type RespawnCause = 'asked' | 'lost' | 'strayed' | 'stalled';

/** What has been counted for one rider since the last reset. */
export interface RiderStats {
  readonly invertedSteps: number;
  readonly hullContacts: number;
  /** Whether the hull touched the track in the last step. */
  readonly touching: boolean;
  readonly respawns: number;
  readonly lastRespawn: RespawnCause | null;
  readonly lap: LapCounter;
  readonly boost: PadBoost;
  readonly progress: RaceProgress;
}

/** A whole session at one moment, as plain data. Any session on the same track can go to it, on either solver. */
export interface DriveState {
  readonly track: string;
  readonly world: Snapshot;
  readonly steps: number;
  readonly race: RaceSetup | null;
  /** Both have one entry for each rider. */
  readonly vehicles: readonly SavedVehicle[];
  readonly stats: readonly RiderStats[];
  readonly tuning: Tuning;
  readonly sandbox: Sandbox;
}

export const NEW_STATS: RiderStats = {
  invertedSteps: 0,
  hullContacts: 0,
  touching: false,
  respawns: 0,
  lastRespawn: null,
  lap: NEW_LAP_COUNTER,
  boost: NO_BOOST,
  progress: NEW_RACE_PROGRESS,
};
